/* SPDX-License-Identifier: GPL-2.0 */
/* What the firmware's tests do as a host: make requests, and collect frames and keys. */
#ifndef HOST_USB_CLIENT_H
#define HOST_USB_CLIENT_H

#include <glib.h>

#include "firmware/device.h"
#include "kmod/core/message.h"
#include "trainer/virtual/peripheral.h"

#define TO_DEVICE 0x00
#define TO_INTERFACE 0x01
#define TO_ENDPOINT 0x02
#define FROM_DEVICE 0x80
#define FROM_INTERFACE 0x81
#define FROM_ENDPOINT 0x82
#define TO_HID 0x21
#define FROM_HID 0xa1
#define TO_CHANNEL 0x41
#define FROM_CHANNEL 0xc1

#define CLIENT_MAX_DATA 512

struct client_frame {
	u16 readings[MKBD_MAX_CELLS];
	u32 time_us;
	u8 light;
	u8 flags;
};

/**
 * struct client_channel - the sensor interface or the tap, read with the driver's own receiver
 * @interface: its number
 * @endpoint: its address
 * @reading: client_poll() reads it
 * @receiver: has the counts
 * @frames: each &struct client_frame received
 * @transfer: the packets of the message under way
 * @filled: bytes in @transfer
 * @readings: for @receiver
 */
struct client_channel {
	u8 interface;
	u8 endpoint;
	bool reading;
	struct mkbd_receiver receiver;
	GArray *frames;
	u32 transfer[FW_MESSAGE_WORDS(MKBD_MAX_CELLS)];
	u32 filled;
	u16 readings[MKBD_MAX_CELLS];
};

/**
 * struct client - a host
 * @device: what it talks to
 * @typing: client_poll() reads the typing interface
 * @sensor: the sensor interface
 * @tap: the tap
 * @keys: each change of a key so far, such as "+e1+04-04-e1"
 * @down: by usage
 * @report_length: of the last report
 * @reports: how many there have been
 * @data: of the last control transfer
 */
struct client {
	struct peripheral *device;
	bool typing;
	struct client_channel sensor;
	struct client_channel tap;
	GString *keys;
	bool down[256];
	int report_length;
	unsigned int reports;
	u8 data[CLIENT_MAX_DATA];
};

/* The portable device, as a client sees one. */
struct portable {
	struct peripheral peripheral;
	struct fw_device device;
};

bool portable_init(struct portable *portable, struct fw_config config);
void portable_clear(struct portable *portable);

void client_init(struct client *client, struct peripheral *device, bool typing);
void client_clear(struct client *client);
/* Resets the device, and sets it up as Linux and the driver do. */
void client_enumerate(struct client *client);
int client_request(struct client *client, u8 type, u8 request, u16 value, u16 index, u16 length);
/* A request without data, which must succeed. */
void client_command(struct client *client, u8 type, u8 request, u16 value, u16 index);
void client_set(struct client *client, const struct client_channel *channel, u8 request, u16 value);
void client_open(struct client *client, struct client_channel *channel);
struct mkbd_info client_info(struct client *client, const struct client_channel *channel);
/* One token for each endpoint that is being read. Returns whether any brought a packet. */
bool client_poll(struct client *client);

static inline const struct client_frame *frame_at(const struct client_channel *channel, int index)
{
	int count = channel->frames->len;

	g_assert_cmpint(index < 0 ? -index - 1 : index, <, count);
	return &g_array_index(channel->frames, struct client_frame,
			      index < 0 ? count + index : index);
}

#endif
