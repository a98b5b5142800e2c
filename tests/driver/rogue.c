// SPDX-License-Identifier: GPL-2.0
#include "tests/driver/rogue.h"

const char *const quirk_names[QUIRKS + 1] = {
	[QUIRK_NONE] = "sound",
	[QUIRK_OTHER_NAME] = "other-name",
	[QUIRK_NO_NAME] = "no-name",
	[QUIRK_OTHER_CLASS] = "other-class",
	[QUIRK_BULK_ENDPOINT] = "bulk-endpoint",
	[QUIRK_OUT_ENDPOINT] = "out-endpoint",
	[QUIRK_SMALL_PACKETS] = "small-packets",
	[QUIRK_EMPTY_PACKETS] = "empty-packets",
	[QUIRK_NO_INFO] = "no-info",
	[QUIRK_SHORT_INFO] = "short-info",
	[QUIRK_MAGIC] = "magic",
	[QUIRK_VERSION] = "version",
	[QUIRK_NO_CELLS] = "no-cells",
	[QUIRK_TOO_MANY_CELLS] = "too-many-cells",
	[QUIRK_TOO_FAST] = "too-fast",
	[QUIRK_TOO_SLOW] = "too-slow",
};

const char *const damage_names[DAMAGES + 1] = {
	[DAMAGE_SHORT] = "short",
	[DAMAGE_LONG] = "long",
	[DAMAGE_EMPTY] = "empty",
	[DAMAGE_VERSION] = "version",
	[DAMAGE_LIGHT] = "light",
	[DAMAGE_FLAGS] = "flags",
	[DAMAGE_RESERVED] = "reserved",
	[DAMAGE_REPEAT] = "repeat",
	[DAMAGE_LOSE] = "lose",
	[DAMAGE_TIME_BACK] = "time-back",
	[DAMAGE_NOISE] = "noise",
	[DAMAGE_RANDOM_BYTES] = "random-bytes",
	[DAMAGE_BUS_ERROR] = "bus-error",
	[DAMAGE_BABBLE] = "babble",
	[DAMAGE_TIME_STILL] = "time-still",
};

static void spoil_endpoint(enum quirk quirk, struct usb_endpoint_descriptor *endpoint)
{
	if (quirk == QUIRK_BULK_ENDPOINT)
		endpoint->bmAttributes = USB_ENDPOINT_XFER_BULK;
	else if (quirk == QUIRK_OUT_ENDPOINT)
		endpoint->bEndpointAddress &= ~USB_DIR_IN;
	else if (quirk == QUIRK_SMALL_PACKETS)
		endpoint->wMaxPacketSize = cpu_to_le16(8);
	else if (quirk == QUIRK_EMPTY_PACKETS)
		endpoint->wMaxPacketSize = 0;
}

static void spoil_descriptor(enum quirk quirk, u8 *at)
{
	struct usb_interface_descriptor *interface = (void *)at;
	struct usb_endpoint_descriptor *endpoint = (void *)at;
	struct usb_device_descriptor *device = (void *)at;

	if (at[1] == USB_DT_DEVICE && quirk == QUIRK_OTHER_NAME)
		device->iProduct = device->iManufacturer;
	else if (at[1] == USB_DT_DEVICE && quirk == QUIRK_NO_NAME)
		device->iProduct = 0;
	else if (at[1] == USB_DT_INTERFACE && quirk == QUIRK_OTHER_CLASS &&
		 interface->bInterfaceClass == MKBD_USB_CLASS)
		interface->bInterfaceSubClass = 0;
	else if (at[1] == USB_DT_ENDPOINT && endpoint->bEndpointAddress == FW_ENDPOINT_SENSOR)
		spoil_endpoint(quirk, endpoint);
}

static int spoil_info(enum quirk quirk, u8 *data)
{
	struct mkbd_info info;

	memcpy(&info, data, sizeof(info));
	switch (quirk) {
	case QUIRK_NO_INFO:
		return PERIPHERAL_STALL;
	case QUIRK_SHORT_INFO:
		return sizeof(info) - 1;
	case QUIRK_MAGIC:
		info.magic = ~info.magic;
		break;
	case QUIRK_VERSION:
		info.version = cpu_to_le16(MKBD_PROTOCOL_VERSION + 1);
		break;
	case QUIRK_NO_CELLS:
		info.height = 0;
		break;
	case QUIRK_TOO_MANY_CELLS:
		info.width = info.height = U16_MAX;
		break;
	case QUIRK_TOO_FAST:
		info.period_us = 0;
		break;
	case QUIRK_TOO_SLOW:
		info.period_us = cpu_to_le32(MKBD_MAX_PERIOD_US + 1);
		break;
	default:
		break;
	}
	memcpy(data, &info, sizeof(info));
	return sizeof(info);
}

static int answer_vendor(struct rogue *rogue, const struct usb_ctrlrequest *setup, u8 *data)
{
	int length;

	rogue->vendor_requests++;
	if (rogue->deaf && setup->bRequest != MKBD_REQUEST_GET_INFO)
		return PERIPHERAL_STALL;

	length = fw_device_control(&rogue->firmware, (const u8 *)setup, data);
	if (length == sizeof(struct mkbd_info))
		return spoil_info(rogue->quirk, data);
	if (setup->bRequest == MKBD_REQUEST_SET_STREAM && setup->wValue && rogue->noisy_start) {
		rogue->damage = DAMAGE_NOISE;
		rogue->damaged = rogue->noisy_start;
	}
	return length;
}

static int answer_standard(struct rogue *rogue, const struct usb_ctrlrequest *setup, u8 *data)
{
	int length = fw_device_control(&rogue->firmware, (const u8 *)setup, data);

	if (setup->bRequestType == USB_DIR_OUT && setup->bRequest == USB_REQ_SET_CONFIGURATION) {
		rogue->configurations++;
		rogue->silent = false;
		rogue->sending = false;
	}
	if (setup->bRequestType == USB_DIR_IN && setup->bRequest == USB_REQ_GET_DESCRIPTOR)
		for (int at = 0; at < length && at + data[at] <= length; at += data[at])
			spoil_descriptor(rogue->quirk, data + at);
	return length;
}

static int control(struct peripheral *peripheral, const struct usb_ctrlrequest *setup, u8 *data)
{
	struct rogue *rogue = (struct rogue *)peripheral;
	u8 buffer[FW_CONTROL_SIZE] __attribute__((aligned(4))) = {};
	int length;

	if (!(setup->bRequestType & USB_DIR_IN) && setup->wLength)
		memcpy(buffer, data, min_t(size_t, le16_to_cpu(setup->wLength), sizeof(buffer)));
	if ((setup->bRequestType & USB_TYPE_MASK) == USB_TYPE_VENDOR)
		length = answer_vendor(rogue, setup, buffer);
	else
		length = answer_standard(rogue, setup, buffer);
	if (length < 0)
		return PERIPHERAL_STALL;
	memcpy(data, buffer, length);
	return length;
}

static void randomise(struct rogue *rogue, u8 *from)
{
	while (from < (u8 *)rogue->message + rogue->length)
		*from++ = g_rand_int(rogue->random);
}

/* Returns 0 if there is still a message to send, or else the answer to the host's token. */
static int damage_message(struct rogue *rogue)
{
	struct mkbd_message *message = (struct mkbd_message *)rogue->message;

	switch (rogue->damage) {
	case DAMAGE_SHORT:
		rogue->length--;
		break;
	case DAMAGE_LONG:
		rogue->length++;
		break;
	case DAMAGE_EMPTY:
		rogue->length = 0;
		break;
	case DAMAGE_VERSION:
		message->version++;
		break;
	case DAMAGE_LIGHT:
		message->light = MKBD_LIGHTS;
		break;
	case DAMAGE_FLAGS:
		message->flags = ~MKBD_FLAGS_KNOWN;
		break;
	case DAMAGE_RESERVED:
		message->reserved = 1;
		break;
	case DAMAGE_REPEAT:
		rogue->again = true;
		break;
	case DAMAGE_TIME_BACK:
		message->time_us = cpu_to_le32(-le32_to_cpu(message->time_us));
		break;
	case DAMAGE_TIME_STILL:
		message->time_us = rogue->sound_time_us;
		break;
	case DAMAGE_NOISE:
		randomise(rogue, message->readings);
		break;
	case DAMAGE_RANDOM_BYTES:
		/* Valid by a hair, so that any flags, sequence and time reach the pipeline. */
		randomise(rogue, &message->light);
		message->light %= MKBD_LIGHTS;
		message->flags &= MKBD_FLAGS_KNOWN;
		message->reserved = 0;
		break;
	case DAMAGE_BUS_ERROR:
		return -EPROTO;
	case DAMAGE_BABBLE:
		return -EOVERFLOW;
	default:
		return PERIPHERAL_NAK;
	}
	return 0;
}

static int begin_message(struct rogue *rogue)
{
	rogue->sent = 0;
	if (rogue->again) {
		rogue->again = false;
		return 0;
	}

	rogue->length = fw_device_read(&rogue->firmware, FW_ENDPOINT_SENSOR, (u8 *)rogue->message,
				       sizeof(rogue->message));
	if (rogue->length <= 0)
		return rogue->length ? PERIPHERAL_STALL : PERIPHERAL_NAK;

	rogue->messages++;
	if (!rogue->damaged) {
		rogue->sound_time_us = ((struct mkbd_message *)rogue->message)->time_us;
		return 0;
	}
	rogue->damaged--;
	return damage_message(rogue);
}

static int read_sensor(struct rogue *rogue, u8 *packet)
{
	int length;

	if (!rogue->sending) {
		int answer = rogue->silent ? PERIPHERAL_NAK : begin_message(rogue);

		if (answer)
			return answer;
	}
	length = min(rogue->length - rogue->sent, PERIPHERAL_MAX_PACKET);
	memcpy(packet, (u8 *)rogue->message + rogue->sent, length);
	rogue->sent += length;
	rogue->sending = length == PERIPHERAL_MAX_PACKET;
	return length;
}

static int read_packet(struct peripheral *peripheral, u8 endpoint, u8 *packet)
{
	struct rogue *rogue = (struct rogue *)peripheral;
	int length;

	if (endpoint == FW_ENDPOINT_SENSOR)
		return read_sensor(rogue, packet);

	length = fw_device_read(&rogue->firmware, endpoint, packet, PERIPHERAL_MAX_PACKET);
	if (length == FW_STALL)
		return PERIPHERAL_STALL;
	return length ?: PERIPHERAL_NAK;
}

bool rogue_init(struct rogue *rogue, const struct mkbd_geometry *sensor, enum quirk quirk)
{
	const struct fw_config config = {
		.width = sensor->width,
		.height = sensor->height,
		.period_us = sensor->period_us,
		.typing = true,
		.serial = "rogue",
		.depth = ROGUE_DEPTH,
		.memory = rogue->memory,
	};

	*rogue = (struct rogue){
		.peripheral = { .control = control, .read_packet = read_packet },
		.random = rogue->random,
		.quirk = quirk,
		.noisy_start = rogue->noisy_start,
	};
	return fw_device_init(&rogue->firmware, &config);
}
