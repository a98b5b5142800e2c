// SPDX-License-Identifier: GPL-2.0
#include "control.h"

#define MM(length) (MKBD_PITCH * (length) / 19)

/* Longer than people stay in a posture, or rest a finger before a swipe, without meaning to. */
#define POSTURE_DWELL_US 750000
#define KEY_DWELL_US 500000
#define DWELL_ROOM MM(5)
/* A posture may be recognised this long before the fingers have found their places. */
#define POSTURE_SETTLE_US 150000
/* The finger that presses a key has come to rest by then. */
#define KEY_SETTLE_US 100000
/* Tips that are nearer than this may be of one hand. */
#define HAND_SPAN MM(57)
#define TOUCHING MM(3)
/* The recogniser reports a stroke up to this long after its end. */
#define MUTE_US 500000
#define LEVEL_US 150000
#define LONGEST_LEAP MM(16)
#define TREMOR MM(2)
#define JITTERS_IN_TREMOR 6
#define DRIFT_US 400000
#define CALM_US 12000
#define PAUSE_US 80000
#define BACKLASH 3

void mkbd_controller_reset(struct mkbd_controller *controller)
{
	bool was_in_use = controller->state == MKBD_CONTROL_ARMED || controller->muted_us;

	controller->state = MKBD_CONTROL_IDLE;
	controller->withheld = 0;
	controller->queued = 0;
	controller->muted_us = was_in_use ? MUTE_US : 0;
	controller->key_held = false;
}

/* Takes @value into a *@mean, kept in 256ths, that remembers for @memory_us. Returns the mean. */
static s32 average(s32 *mean, s32 value, u32 elapsed_us, u32 memory_us)
{
	*mean += (value - *mean / 256) * (s32)(256 * elapsed_us / (elapsed_us + memory_us));
	return *mean / 256;
}

static const struct mkbd_control *find_control(const struct mkbd_controller *controller,
					       const struct mkbd_tracker *tracker, u8 slot,
					       const struct mkbd_tip *tip)
{
	int side = 2 * tip->place[MKBD_X] > (tracker->splitter.geometry.width - 2) * MKBD_PITCH;
	const struct mkbd_control *control = controller->controls->list;

	for (; control < controller->controls->list + controller->controls->count; control++)
		if (control->slot == slot &&
		    (control->side == side || control->side == MKBD_EITHER_SIDE))
			return control;
	return NULL;
}

static void anchor(struct mkbd_controller *controller)
{
	struct mkbd_travel *travel = controller->travel;

	controller->moving_us = 0;
	for (; travel < controller->travel + MKBD_Z; travel++) {
		travel->start = travel->calm / 256;
		travel->place = travel->start;
		travel->pause = travel->calm;
	}
}

static void enter(struct mkbd_controller *controller, enum mkbd_control_state state)
{
	controller->state = state;
	controller->waited_us = 0;
	controller->height = controller->level / 256;
	controller->fingers = controller->tip.fingers;
	anchor(controller);
}

static bool pick(struct mkbd_controller *controller, const struct mkbd_tracker *tracker, u8 slot,
		 const struct mkbd_tip *tip)
{
	int axis;

	controller->control = tip->seen ? find_control(controller, tracker, slot, tip) : NULL;
	if (!controller->control)
		return false;

	controller->tip = *tip;
	controller->level = tip->place[MKBD_Z] * 256;
	controller->jitter = 0;
	for (axis = MKBD_X; axis < MKBD_Z; axis++)
		controller->travel[axis] = (struct mkbd_travel){ .calm = tip->place[axis] * 256 };
	enter(controller, MKBD_CONTROL_DWELLING);
	return true;
}

static s16 mass_of(const struct mkbd_tracker *tracker, int hand)
{
	return tracker->splitter.summary.hands[hand].blob.mass;
}

static bool is_lone(const struct mkbd_tip *tip)
{
	return tip->fingers < MKBD_FINGER * 3 / 2;
}

static bool is_resting(const struct mkbd_tip *tip)
{
	return !is_lone(tip) && tip->place[MKBD_Z] < TOUCHING;
}

/* Where neither hand rests, or both do, the one in a posture shows less of itself. */
static const struct mkbd_tip *posing_tip(const struct mkbd_tracker *tracker)
{
	const struct mkbd_tip *tips = tracker->tips;

	if (!tips[0].seen || !tips[1].seen)
		return &tips[tips[1].seen];
	if (is_resting(&tips[0]) != is_resting(&tips[1]))
		return &tips[is_resting(&tips[0])];
	return &tips[mass_of(tracker, 1) < mass_of(tracker, 0)];
}

static bool is_near(const struct mkbd_tip *a, const struct mkbd_tip *b, s32 room)
{
	return abs(a->place[MKBD_X] - b->place[MKBD_X]) <= room &&
	       abs(a->place[MKBD_Y] - b->place[MKBD_Y]) <= room;
}

static bool is_pointing(const struct mkbd_tip *tip, s32 height)
{
	return tip->seen && is_lone(tip) && tip->place[MKBD_Z] < height;
}

static bool is_thumb(const struct mkbd_tracker *tracker, const struct mkbd_tip *tip)
{
	return tip->place[MKBD_Y] > (tracker->splitter.geometry.height - 1) * MKBD_PITCH;
}

/* The finger must have come after the key went down, so it is not the one that holds the key. */
static void pick_beside_key(struct mkbd_controller *controller, const struct mkbd_tracker *tracker)
{
	int hand;

	for (hand = 0; hand < MKBD_HANDS; hand++) {
		const struct mkbd_tip *tip = &tracker->tips[hand];
		const struct mkbd_tip *other = &tracker->tips[!hand];
		const struct mkbd_tip *before = &controller->key_tips[hand];
		bool was_there = before->seen && before->place[MKBD_Z] < 2 * TOUCHING &&
				 is_near(tip, before, MKBD_PITCH) &&
				 (is_lone(before) ||
				  mass_of(tracker, hand) >
					  controller->key_masses[hand] - MKBD_LOG_PER_BIT / 2);

		if (is_pointing(tip, TOUCHING) && !is_thumb(tracker, tip) && !was_there &&
		    other->seen && !is_near(tip, other, HAND_SPAN) &&
		    pick(controller, tracker, MKBD_ARMED_BY_KEY, tip))
			return;
	}
}

static void watch_keys(struct mkbd_controller *controller, const struct mkbd_tracker *tracker,
		       u8 flags, u32 elapsed_us)
{
	if (flags & (MKBD_FLAG_KEY_DOWN | MKBD_FLAG_KEY_UP)) {
		controller->key_held = !(flags & MKBD_FLAG_KEY_UP);
		controller->key_us = 0;
	}
	if (controller->key_held && controller->key_us < KEY_SETTLE_US) {
		controller->key_us += elapsed_us;
		memcpy(controller->key_tips, tracker->tips, sizeof(tracker->tips));
		controller->key_masses[0] = mass_of(tracker, 0);
		controller->key_masses[1] = mass_of(tracker, 1);
	}
}

/* The cells' gains differ, and so a height is the less sure the greater it is. */
static s32 headroom(const struct mkbd_controller *controller)
{
	return MM(5) + controller->height / 4;
}

static s32 lurch(const struct mkbd_controller *controller)
{
	return abs(controller->tip.place[MKBD_Z] - controller->level / 256);
}

/* How far the tip is from where it was a moment ago. */
static s32 leap(const struct mkbd_controller *controller)
{
	const struct mkbd_travel *travel = controller->travel;
	const s32 *place = controller->tip.place;

	return max(abs(place[MKBD_X] - travel[MKBD_X].calm / 256),
		   abs(place[MKBD_Y] - travel[MKBD_Y].calm / 256));
}

static void follow_tip(struct mkbd_controller *controller, const struct mkbd_tracker *tracker,
		       u32 elapsed_us)
{
	const s32 *place = controller->tip.place;
	int axis;

	controller->waited_us += elapsed_us;
	mkbd_tracker_follow(tracker, &controller->tip);
	for (axis = MKBD_X; axis < MKBD_Z; axis++)
		average(&controller->travel[axis].calm, place[axis], elapsed_us, CALM_US);
	average(&controller->level, place[MKBD_Z], elapsed_us, LEVEL_US);
	if (!controller->moving_us)
		average(&controller->jitter, leap(controller), elapsed_us, DRIFT_US);
}

static bool is_called_off(const struct mkbd_controller *controller, u8 flags)
{
	return flags & MKBD_FLAG_KEY_DOWN ||
	       controller->waited_us > MKBD_CONTROL_FORGOTTEN_MS * 1000;
}

static bool has_landed(const struct mkbd_controller *controller, const struct mkbd_tip *tip,
		       s32 more_fingers)
{
	return tip->seen && tip->fingers > controller->fingers + more_fingers &&
	       tip->place[MKBD_Z] < TOUCHING;
}

static bool has_let_go(const struct mkbd_controller *controller, const struct mkbd_tracker *tracker,
		       u8 flags)
{
	const struct mkbd_tip *tip = &controller->tip;
	s32 rise = tip->place[MKBD_Z] - controller->height;

	if (!tip->seen || is_called_off(controller, flags))
		return true;
	if (controller->control->slot == MKBD_ARMED_BY_KEY && !controller->key_held)
		return true;
	/* No hand is that fast: the finger has faded, and the brightest cell is another's. */
	if (leap(controller) > LONGEST_LEAP)
		return true;
	if (has_landed(controller, tip, 2 * MKBD_FINGER))
		return true;
	/* With both hands at rest, what is being followed can only be a thumb. */
	if (has_landed(controller, &tracker->tips[0], 3 * MKBD_FINGER / 2) &&
	    has_landed(controller, &tracker->tips[1], 3 * MKBD_FINGER / 2))
		return true;
	return lurch(controller) > headroom(controller) || abs(rise) > headroom(controller) * 5 / 4;
}

static void let_go(struct mkbd_controller *controller)
{
	controller->state = MKBD_CONTROL_IDLE;
	controller->queued = controller->withheld;
	controller->withheld = 0;
}

static bool has_strayed(const struct mkbd_controller *controller)
{
	const s32 *place = controller->tip.place;
	s32 room = DWELL_ROOM + controller->height / 2;

	return abs(place[MKBD_X] - controller->travel[MKBD_X].start) > room ||
	       abs(place[MKBD_Y] - controller->travel[MKBD_Y].start) > room;
}

static void dwell(struct mkbd_controller *controller)
{
	bool by_key = controller->control->slot == MKBD_ARMED_BY_KEY;

	if (!by_key && controller->waited_us < POSTURE_SETTLE_US)
		anchor(controller);
	if (has_strayed(controller) || (by_key && !is_pointing(&controller->tip, TOUCHING * 3 / 2)))
		let_go(controller);
	else if (controller->waited_us >= (by_key ? KEY_DWELL_US : POSTURE_DWELL_US))
		enter(controller, MKBD_CONTROL_ARMED);
}

/* A tip starts to move by leaving its tremor, or by creeping twice as far; not by a leap. */
static bool makes_way(struct mkbd_controller *controller, int axis, u32 elapsed_us)
{
	struct mkbd_travel *travel = &controller->travel[axis];
	s32 tremor = max(TREMOR + controller->height / 4,
			 JITTERS_IN_TREMOR * controller->jitter / 256);
	s32 calm = travel->calm / 256;

	if (controller->moving_us)
		return abs(calm - travel->pause / 256) > tremor / 2;
	if (leap(controller) > tremor)
		return false;
	return abs(calm - average(&travel->pause, calm, elapsed_us, DRIFT_US)) > tremor ||
	       abs(calm - travel->place) > 2 * tremor;
}

/* A tip that moves is followed closely, along both axes, until it pauses. */
static void travel_on(struct mkbd_controller *controller, u32 elapsed_us)
{
	bool sideways = makes_way(controller, MKBD_X, elapsed_us);
	bool moves = makes_way(controller, MKBD_Y, elapsed_us) || sideways;
	int axis;

	controller->moving_us -= min(controller->moving_us, elapsed_us);
	if (moves)
		controller->moving_us = PAUSE_US;
	for (axis = MKBD_X; axis < MKBD_Z && controller->moving_us; axis++) {
		struct mkbd_travel *travel = &controller->travel[axis];
		s32 place = controller->tip.place[axis];

		if (moves)
			travel->pause = travel->calm;
		travel->place = clamp(travel->place, place - BACKLASH, place + BACKLASH);
	}
}

static int turn_wheel(struct mkbd_travel *travel)
{
	s32 units = (travel->place - travel->start) * MKBD_DETENT / MKBD_DETENT_WAY - travel->sent;

	travel->sent += units;
	return units;
}

/* A step back takes a quarter of a step's way, so that a hand between two does not chatter. */
static int take_step(struct mkbd_travel *travel, s32 length)
{
	s32 ahead = travel->place - travel->start - travel->sent * length;
	int step = (ahead > length * 5 / 8) - (ahead < -length * 5 / 8);

	travel->sent += step;
	return step;
}

static void steer(struct mkbd_controller *controller, u32 elapsed_us,
		  struct mkbd_control_output *output)
{
	const struct mkbd_control *control = controller->control;
	struct mkbd_travel *travel = controller->travel;

	/* A hand that may be about to let go is not followed until it is level again. */
	if (lurch(controller) <= headroom(controller) * 2 / 5)
		travel_on(controller, elapsed_us);
	output->armed = control;
	if (control->step == MKBD_PAN) {
		output->wheel[MKBD_X] = -turn_wheel(&travel[MKBD_X]);
		output->wheel[MKBD_Y] = turn_wheel(&travel[MKBD_Y]);
	} else {
		output->step = take_step(&travel[MKBD_X], control->step);
	}
	if (output->step || output->wheel[MKBD_X] || output->wheel[MKBD_Y])
		controller->waited_us = 0;
	else if (!control->keys[MKBD_KEY_HELD] && !control->keys[MKBD_KEY_FIRST])
		return;
	controller->withheld = 0;
}

/* Starts a dwell whose outcome decides whether @slot is reported. */
static bool withhold(struct mkbd_controller *controller, const struct mkbd_tracker *tracker,
		     u8 slot)
{
	bool by_key = false;

	if (controller->state == MKBD_CONTROL_DWELLING) {
		by_key = controller->control->slot == MKBD_ARMED_BY_KEY;
		let_go(controller);
	}
	/* A finger's way to its place beside a key can look like a swipe. */
	if (!pick(controller, tracker, slot, posing_tip(tracker)) &&
	    !(by_key && pick(controller, tracker, MKBD_ARMED_BY_KEY, &controller->tip)))
		return false;

	controller->withheld = slot;
	return true;
}

/* Returns the slot to report now. */
static u8 take_gesture(struct mkbd_controller *controller, const struct mkbd_tracker *tracker,
		       u8 slot)
{
	u8 earlier;

	if (controller->muted_us || (slot && withhold(controller, tracker, slot)))
		slot = 0;
	earlier = controller->queued;
	controller->queued = earlier ? slot : 0;
	return earlier ?: slot;
}

void mkbd_controller_feed(struct mkbd_controller *controller, const struct mkbd_tracker *tracker,
			  u8 flags, u32 elapsed_us, u8 *slot, struct mkbd_control_output *output)
{
	if (elapsed_us > MKBD_CONTROL_SILENCE_MS * 1000)
		mkbd_controller_reset(controller);
	controller->muted_us -= min(controller->muted_us, elapsed_us);
	watch_keys(controller, tracker, flags, elapsed_us);

	if (controller->state != MKBD_CONTROL_IDLE) {
		follow_tip(controller, tracker, elapsed_us);
		/* A gesture that was held back so long must not fire into typing, or by itself. */
		if (controller->state == MKBD_CONTROL_ARMED && is_called_off(controller, flags))
			controller->withheld = 0;
		if (has_let_go(controller, tracker, flags))
			let_go(controller);
	} else if (controller->key_held && controller->key_us >= KEY_SETTLE_US) {
		pick_beside_key(controller, tracker);
	}
	if (controller->state == MKBD_CONTROL_DWELLING)
		dwell(controller);
	if (controller->state == MKBD_CONTROL_ARMED) {
		controller->muted_us = MUTE_US;
		steer(controller, elapsed_us, output);
	}
	*slot = take_gesture(controller, tracker, *slot);
}
