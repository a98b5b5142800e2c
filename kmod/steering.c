// SPDX-License-Identifier: GPL-2.0
/*
 * The input devices of the continuous controls, which exist only while a control needs them. The
 * wheels have one to themselves: mousedev would take a device with keys and a wheel for a mouse.
 * Neither starts the stream, so inhibiting the gesture device still turns the whole sensor off.
 */
#include <linux/jiffies.h>

#include "driver.h"

/* A hand turns the wheels in every frame, and evdev buffers eight times this for each reader. */
#define EVENTS_PER_PACKET 128

static const struct {
	u16 fine;
	u16 coarse;
} wheels[MKBD_Z] = {
	[MKBD_X] = { REL_HWHEEL_HI_RES, REL_HWHEEL },
	[MKBD_Y] = { REL_WHEEL_HI_RES, REL_WHEEL },
};

static void set_key(struct mkbd_steering *steering, unsigned int code, bool down)
{
	if (code == KEY_RESERVED)
		return;

	input_report_key(steering->keys, code, down);
	input_sync(steering->keys);
}

static void tap(struct mkbd_steering *steering, unsigned int code)
{
	set_key(steering, code, true);
	set_key(steering, code, false);
}

static void turn_wheels(struct mkbd_steering *steering, const int *units)
{
	int axis;

	for (axis = MKBD_X; axis < MKBD_Z; axis++) {
		steering->turned[axis] += units[axis];
		input_report_rel(steering->wheel, wheels[axis].fine, units[axis]);
		input_report_rel(steering->wheel, wheels[axis].coarse,
				 steering->turned[axis] / MKBD_DETENT);
		steering->turned[axis] %= MKBD_DETENT;
	}
	input_sync(steering->wheel);
}

static void change_control(struct mkbd_steering *steering, const struct mkbd_control *control)
{
	if (steering->armed)
		set_key(steering, steering->armed->keys[MKBD_KEY_HELD], false);
	WRITE_ONCE(steering->armed, control);
	queue_work(system_long_wq, &steering->wake);
	if (!control)
		return;

	memset(steering->turned, 0, sizeof(steering->turned));
	steering->last_output = jiffies;
	set_key(steering, control->keys[MKBD_KEY_HELD], true);
	tap(steering, control->keys[MKBD_KEY_FIRST]);
	schedule_delayed_work(&steering->watchdog, msecs_to_jiffies(MKBD_CONTROL_SILENCE_MS));
}

void mkbd_steering_report(struct mkbd *mkbd, const struct mkbd_control_output *output)
{
	struct mkbd_steering *steering = &mkbd->steering;

	lockdep_assert_held(&mkbd->frame_lock);

	if (output->armed != steering->armed)
		change_control(steering, output->armed);
	if (!output->armed)
		return;

	if (output->step) {
		tap(steering,
		    output->armed->keys[output->step > 0 ? MKBD_KEY_MORE : MKBD_KEY_LESS]);
		steering->last_output = jiffies;
	}
	if (output->wheel[MKBD_X] || output->wheel[MKBD_Y]) {
		turn_wheels(steering, output->wheel);
		steering->last_output = jiffies;
	}
}

void mkbd_steering_let_go(struct mkbd *mkbd)
{
	lockdep_assert_held(&mkbd->frame_lock);

	mkbd_pipeline_let_go(mkbd->pipeline);
	if (mkbd->steering.armed)
		change_control(&mkbd->steering, NULL);
}

/*
 * The stream's own watchdog allows for heartbeats, which is too long to hold a key. And the core
 * forgets a control by the device's clock, which may stand still.
 */
static void run_watchdog(struct work_struct *work)
{
	struct mkbd *mkbd = container_of(work, struct mkbd, steering.watchdog.work);
	unsigned long deadline, forgotten, now;

	spin_lock_irq(&mkbd->frame_lock);
	deadline = mkbd->stream.last_frame + msecs_to_jiffies(MKBD_CONTROL_SILENCE_MS);
	forgotten = mkbd->steering.last_output + msecs_to_jiffies(MKBD_CONTROL_FORGOTTEN_MS);
	now = jiffies;
	if (!time_before(now, deadline) || (mkbd->steering.armed && time_after(now, forgotten)))
		mkbd_steering_let_go(mkbd);
	else if (mkbd->steering.armed)
		schedule_delayed_work(&mkbd->steering.watchdog, deadline - now);
	spin_unlock_irq(&mkbd->frame_lock);
}

static void run_wake(struct work_struct *work)
{
	mkbd_stream_renew_wake(container_of(work, struct mkbd, steering.wake));
}

static void declare_keys(struct input_dev *input, const struct mkbd_control *control)
{
	int i;

	for (i = 0; i < MKBD_CONTROL_KEYS; i++)
		if (control->keys[i] != KEY_RESERVED)
			input_set_capability(input, EV_KEY, control->keys[i]);
}

static void declare_wheels(struct input_dev *input, const struct mkbd_control *control)
{
	int axis;

	for (axis = MKBD_X; axis < MKBD_Z && control->step == MKBD_PAN; axis++) {
		input_set_capability(input, EV_REL, wheels[axis].fine);
		input_set_capability(input, EV_REL, wheels[axis].coarse);
	}
}

/* Returns NULL if no control has anything to @declare. */
static struct input_dev *publish(struct mkbd *mkbd, const char *name,
				 const struct mkbd_controls *controls,
				 void (*declare)(struct input_dev *, const struct mkbd_control *))
{
	struct input_dev *input = mkbd_input_allocate(mkbd, name);
	int error = 0, i;

	if (!input)
		return ERR_PTR(-ENOMEM);

	input_set_events_per_packet(input, EVENTS_PER_PACKET);
	for (i = 0; i < controls->count; i++)
		declare(input, &controls->list[i]);
	if (!bitmap_empty(input->evbit, EV_CNT)) {
		error = input_register_device(input);
		if (!error)
			return input;
	}
	input_free_device(input);
	return error ? ERR_PTR(error) : NULL;
}

static void withdraw(struct input_dev *input)
{
	if (input)
		input_unregister_device(input);
}

static void hand_over(struct mkbd *mkbd, const struct mkbd_controls *controls,
		      struct input_dev *keys, struct input_dev *wheel)
{
	spin_lock_irq(&mkbd->frame_lock);
	mkbd_steering_let_go(mkbd);
	mkbd_pipeline_set_controls(mkbd->pipeline, controls);
	swap(mkbd->steering.keys, keys);
	swap(mkbd->steering.wheel, wheel);
	spin_unlock_irq(&mkbd->frame_lock);

	withdraw(keys);
	withdraw(wheel);
}

int mkbd_steering_set(struct mkbd *mkbd, const struct mkbd_controls *controls)
{
	struct input_dev *keys, *wheel;

	lockdep_assert_held(&mkbd->config_mutex);

	if (!memcmp(controls, mkbd_pipeline_controls(mkbd->pipeline), sizeof(*controls)))
		return 0;

	keys = publish(mkbd, MKBD_USB_PRODUCT_NAME " controls", controls, declare_keys);
	if (IS_ERR(keys))
		return PTR_ERR(keys);

	wheel = publish(mkbd, MKBD_USB_PRODUCT_NAME " wheel", controls, declare_wheels);
	if (IS_ERR(wheel)) {
		withdraw(keys);
		return PTR_ERR(wheel);
	}

	hand_over(mkbd, controls, keys, wheel);
	return 0;
}

void mkbd_steering_init(struct mkbd *mkbd)
{
	INIT_DELAYED_WORK(&mkbd->steering.watchdog, run_watchdog);
	INIT_WORK(&mkbd->steering.wake, run_wake);
}

/* The stream has stopped for good. */
void mkbd_steering_destroy(struct mkbd *mkbd)
{
	static const struct mkbd_controls none;

	hand_over(mkbd, &none, NULL, NULL);
	cancel_delayed_work_sync(&mkbd->steering.watchdog);
	cancel_work_sync(&mkbd->steering.wake);
}
