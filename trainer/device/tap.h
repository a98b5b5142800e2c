/* SPDX-License-Identifier: GPL-2.0 */
/* Raw frames from a keyboard's tap interface, through libusb. The driver is left as it is. */
#ifndef DEVICE_TAP_H
#define DEVICE_TAP_H

#include <glib.h>

#include "kmod/core/message.h"

#define TAP_SILENT_MS 2000

enum tap_status {
	TAP_FRAME,
	TAP_NOTHING,
	TAP_FAILED, /* which includes an unplug */
};

struct tap;

struct tap *tap_open(unsigned int bus, unsigned int address, GError **error);
const struct mkbd_geometry *tap_geometry(const struct tap *tap);
const struct mkbd_frame_counts *tap_counts(const struct tap *tap);
/*
 * @frame is valid until the next call. A signal or a malformed message gives TAP_NOTHING. After a
 * USB reset, a sleep or a stall, the frames go on as a new stream.
 */
enum tap_status tap_read(struct tap *tap, unsigned int timeout_ms, struct mkbd_frame *frame,
			 GError **error);
void tap_close(struct tap *tap);

#endif
