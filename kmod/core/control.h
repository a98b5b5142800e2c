/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Continuous controls. A posture that the model has recognised, or a held key, picks a fingertip.
 * Once that has kept still the control is armed, and follows it until it rises or sinks.
 */
#ifndef MKBD_CONTROL_H
#define MKBD_CONTROL_H

#include "tracker.h"

#define MKBD_MAX_CONTROLS 32
/* In place of a slot: any key, held by the other hand. */
#define MKBD_ARMED_BY_KEY 0
#define MKBD_EITHER_SIDE MKBD_HANDS
/* In place of a step's length: the control turns the wheels. */
#define MKBD_PAN 0
#define MKBD_SHORTEST_STEP (MKBD_PITCH / 8)
#define MKBD_LONGEST_STEP (8 * MKBD_PITCH)
/* A wheel's detent, in evdev's high-resolution units and in those of MKBD_PITCH. */
#define MKBD_DETENT 120
#define MKBD_DETENT_WAY 64
/* A control lets go if no frame comes for this long. */
#define MKBD_CONTROL_SILENCE_MS 300
/* Nothing stays held for longer under a thing that was taken for a hand. */
#define MKBD_CONTROL_FORGOTTEN_MS 30000

enum mkbd_control_key {
	MKBD_KEY_HELD, /* down for as long as the control is armed */
	MKBD_KEY_FIRST, /* tapped as it is armed */
	MKBD_KEY_LESS, /* tapped for each step to the left */
	MKBD_KEY_MORE, /* and to the right */
	MKBD_CONTROL_KEYS
};

/**
 * struct mkbd_control - what the user has set up
 * @slot: the posture that arms it, or MKBD_ARMED_BY_KEY
 * @side: the &enum mkbd_hand of the half in which that happens, or MKBD_EITHER_SIDE
 * @step: the way from one step to the next, in the units of MKBD_PITCH, or MKBD_PAN
 * @keys: evdev codes by &enum mkbd_control_key; 0 for none
 * @values: all of them, in the order of their text in sysfs
 */
struct mkbd_control {
	union {
		struct {
			u16 slot;
			u16 side;
			u16 step;
			u16 keys[MKBD_CONTROL_KEYS];
		};
		u16 values[3 + MKBD_CONTROL_KEYS];
	};
};

/* The first that fits is armed. */
struct mkbd_controls {
	u16 count;
	struct mkbd_control list[MKBD_MAX_CONTROLS];
};

/**
 * struct mkbd_control_output - what a frame gave
 * @armed: the control that is armed, or NULL
 * @step: -1 for a step to the left, 1 for one to the right
 * @wheel: by &enum mkbd_axis, as REL_HWHEEL_HI_RES and REL_WHEEL_HI_RES count. What is on the
 *	screen moves with the hand.
 */
struct mkbd_control_output {
	const struct mkbd_control *armed;
	int step;
	int wheel[MKBD_Z];
};

enum mkbd_control_state {
	MKBD_CONTROL_IDLE,
	MKBD_CONTROL_DWELLING, /* until the tip has kept still for long enough */
	MKBD_CONTROL_ARMED,
};

/**
 * struct mkbd_travel - an armed tip's way along one axis
 * @start: where it was armed
 * @place: where it counts as being: this stands still while the tip only trembles
 * @calm: where it is, with its noise smoothed away, in 256ths
 * @pause: where it has been for a while, in 256ths
 * @sent: the steps or wheel units so far
 */
struct mkbd_travel {
	s32 start;
	s32 place;
	s32 calm;
	s32 pause;
	s32 sent;
};

/**
 * struct mkbd_controller - the state machine
 * @controls: the user's
 * @state: see above
 * @control: the one that is dwelling or armed
 * @tip: its fingertip
 * @height: the tip's height when it was picked or armed
 * @fingers: how many were as low then
 * @level: its height of late, in 256ths
 * @jitter: how far noise throws it while it is still, in 256ths
 * @travel: along x and y
 * @moving_us: for how much longer the tip counts as moving
 * @waited_us: in this state, or since the last output
 * @withheld: the slot that led to it, to be reported if the control gives no output
 * @queued: a slot to be reported at the next chance
 * @muted_us: for how much longer gestures are taken for the end of a control's movement
 * @key_held: the last key to move went down
 * @key_us: how long ago
 * @key_tips: where the tips were once that key was down
 * @key_masses: and how much there was of each hand, as in &struct mkbd_blob
 */
struct mkbd_controller {
	struct mkbd_controls *controls;
	enum mkbd_control_state state;
	const struct mkbd_control *control;
	struct mkbd_tip tip;
	s32 height;
	s32 fingers;
	s32 level;
	s32 jitter;
	struct mkbd_travel travel[MKBD_Z];
	u32 moving_us;
	u32 waited_us;
	u8 withheld;
	u8 queued;
	u32 muted_us;
	bool key_held;
	u32 key_us;
	struct mkbd_tip key_tips[MKBD_HANDS];
	s16 key_masses[MKBD_HANDS];
};

/* Lets go at once, and forgets all but the controls. */
void mkbd_controller_reset(struct mkbd_controller *controller);
/* @tracker has seen the frame, and @slot is what the recogniser made of it. May change @slot. */
void mkbd_controller_feed(struct mkbd_controller *controller, const struct mkbd_tracker *tracker,
			  u8 flags, u32 elapsed_us, u8 *slot, struct mkbd_control_output *output);

#endif
