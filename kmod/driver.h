/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The state of one sensor.
 *
 * Locks nest in this order: config_mutex, the input device's mutex, stream.mutex, frame_lock, the
 * input device's event_lock.
 */
#ifndef MKBD_DRIVER_H
#define MKBD_DRIVER_H

#include <linux/input.h>
#include <linux/mutex.h>
#include <linux/ratelimit.h>
#include <linux/spinlock.h>
#include <linux/usb.h>
#include <linux/workqueue.h>

#include "core/message.h"
#include "core/pipeline.h"
#include "keymap.h"
#include "upload.h"

#define MKBD_URBS 4
#define MKBD_CONTROL_TIMEOUT_MS 1000

enum mkbd_stream_state {
	MKBD_STREAM_STOPPED,
	MKBD_STREAM_RUNNING,
	MKBD_STREAM_FAILED,
};

/**
 * struct mkbd_stream - the flow of messages from the device
 * @urbs: all in flight while running
 * @watchdog: looks for silence while running, and restarts after a failure
 * @mutex: serialises starting and stopping, and guards the fields down to @wake_threshold
 * @users: open input devices: two while one replaces the other
 * @paused: the device is suspended, being reset or gone
 * @wake_threshold: see MKBD_REQUEST_SET_WAKE
 * @state: this and all below are guarded by frame_lock
 * @halted: the endpoint has stalled
 * @failures: since the stream was last seen healthy
 * @bad_transfers: in a row
 * @flood: counts transfers since the start
 * @settling: frames still to be ignored
 * @last_frame: when the last valid message came, in jiffies
 * @transfer_errors: total
 * @restarts: total
 */
struct mkbd_stream {
	struct urb *urbs[MKBD_URBS];
	struct delayed_work watchdog;

	/* Control, which may sleep */
	struct mutex mutex;
	unsigned int users;
	bool paused;
	u16 wake_threshold;

	/* Shared with the completion handler */
	enum mkbd_stream_state state;
	bool halted;
	unsigned int failures;
	unsigned int bad_transfers;
	struct ratelimit_state flood;
	unsigned int settling;
	unsigned long last_frame;
	u64 transfer_errors;
	u64 restarts;
};

/**
 * struct mkbd_models - the running model and the one on its way, guarded by config_mutex
 * @active: NULL if there is none
 * @replaced: what ran before @active, kept while the writer may still spoil its upload
 * @undoable: @replaced is valid, though it may be NULL
 * @upload: the bytes so far
 * @expiry: frees what a writer that went quiet has left behind
 */
struct mkbd_models {
	struct mkbd_loaded_model *active;
	struct mkbd_loaded_model *replaced;
	bool undoable;
	struct mkbd_upload upload;
	struct delayed_work expiry;
};

/**
 * struct mkbd_steering - where the continuous controls' output goes, guarded by frame_lock
 * @keys: NULL if no control has a key. It changes only with config_mutex held as well.
 * @wheel: likewise, if no control pans
 * @armed: the control whose key is down, or NULL
 * @turned: each wheel's way since its last detent
 * @last_output: when @armed was armed or last sent something, in jiffies
 * @watchdog: lets go if the frames or the device's clock stop
 * @wake: keeps the device from idling under a hand that is armed and still
 */
struct mkbd_steering {
	struct input_dev *keys;
	struct input_dev *wheel;
	const struct mkbd_control *armed;
	int turned[MKBD_Z];
	unsigned long last_output;
	struct delayed_work watchdog;
	struct work_struct wake;
};

/**
 * struct mkbd - one sensor
 * @interface: the sensor interface
 * @udev: the device that it belongs to
 * @sensor: its size and rate
 * @faults: as in &struct mkbd_info, at probe
 * @phys: for the input device
 * @stream: see there
 * @config_mutex: serialises changes of model and of input device
 * @models: see there
 * @announced: the keys that @input had when it was registered
 * @keymap: written under the input device's event_lock
 * @frame_lock: guards all below. URBs complete in any context, so it disables interrupts.
 * @receiver: checks and counts messages
 * @pipeline: the recogniser
 * @input: changes only with config_mutex held as well
 * @gestures: total reported
 * @steering: see there
 * @memory: for @pipeline, and then the readings of @receiver
 */
struct mkbd {
	struct usb_interface *interface;
	struct usb_device *udev;
	struct mkbd_geometry sensor;
	u16 faults;
	char phys[64];
	struct mkbd_stream stream;

	/* What the user sets */
	struct mutex config_mutex;
	struct mkbd_models models;
	DECLARE_BITMAP(announced, KEY_CNT);
	struct mkbd_keymap keymap;

	/* The way of a frame */
	spinlock_t frame_lock;
	struct mkbd_receiver receiver;
	struct mkbd_pipeline *pipeline;
	struct input_dev *input;
	u64 gestures;
	struct mkbd_steering steering;
	u64 memory[];
};

/* stream.c */
int mkbd_stream_init(struct mkbd *mkbd, const struct usb_endpoint_descriptor *endpoint);
int mkbd_stream_open(struct mkbd *mkbd);
void mkbd_stream_close(struct mkbd *mkbd);
void mkbd_stream_pause(struct mkbd *mkbd);
void mkbd_stream_resume(struct mkbd *mkbd);
int mkbd_stream_set_wake(struct mkbd *mkbd, u16 threshold);
void mkbd_stream_renew_wake(struct mkbd *mkbd);

/* input.c */
struct input_dev *mkbd_input_allocate(struct mkbd *mkbd, const char *name);
int mkbd_input_init(struct mkbd *mkbd);
void mkbd_input_destroy(struct mkbd *mkbd);
void mkbd_input_report(struct mkbd *mkbd, const struct mkbd_result *result);
bool mkbd_input_has_switch(struct mkbd *mkbd);
int mkbd_input_set_switch(struct mkbd *mkbd, bool wanted);
int mkbd_input_set_keys(struct mkbd *mkbd, const u16 *codes);

/* steering.c */
void mkbd_steering_init(struct mkbd *mkbd);
void mkbd_steering_destroy(struct mkbd *mkbd);
void mkbd_steering_report(struct mkbd *mkbd, const struct mkbd_control_output *output);
void mkbd_steering_let_go(struct mkbd *mkbd);
int mkbd_steering_set(struct mkbd *mkbd, const struct mkbd_controls *controls);

/* models.c */
void mkbd_models_init(struct mkbd *mkbd);
void mkbd_models_destroy(struct mkbd *mkbd);
int mkbd_models_write(struct mkbd *mkbd, const void *writer, const void *bytes, loff_t offset,
		      size_t count);
const struct mkbd_model *mkbd_models_active(struct mkbd *mkbd);

/* sysfs.c */
extern const struct attribute_group *mkbd_groups[];

#endif
