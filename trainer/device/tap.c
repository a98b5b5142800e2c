// SPDX-License-Identifier: GPL-2.0
#include <libusb.h>

#include "trainer/device/tap.h"
#include "trainer/util/error.h"

/* Each takes one message, so a slow terminal or disk may hold us up for this many frames. */
#define TRANSFERS 256
#define CONTROL_TIMEOUT_MS 5000
#define VENDOR_REQUEST (LIBUSB_REQUEST_TYPE_VENDOR | LIBUSB_RECIPIENT_INTERFACE)
/* So many restarts in a row may bring no frame. */
#define MAX_RESTARTS 20
#define RESTART_PAUSE_US 250000

struct slot {
	struct libusb_transfer *transfer;
	int done;
};

/**
 * struct tap - a reader of the tap interface
 * @usb: our own context
 * @device: the keyboard, which a reset or a sleep leaves the same
 * @handle: NULL between a break in the stream and the restart
 * @interface: the tap's number
 * @endpoint: its address
 * @geometry: as at the first start
 * @receiver: turns messages into frames
 * @readings: of the last frame
 * @slots: a ring, as transfers on one endpoint complete in order
 * @oldest: the next of @slots to complete
 * @halted: the endpoint has stalled
 * @restarts: since the last frame
 * @settling: how many frames are still to be dropped
 * @flowing: a frame has come since the last start
 * @waited_ms: for the next one. A clock would also count the time for which we were stopped.
 */
struct tap {
	libusb_context *usb;
	libusb_device *device;
	libusb_device_handle *handle;
	u8 interface;
	u8 endpoint;
	struct mkbd_geometry geometry;
	struct mkbd_receiver receiver;
	u16 readings[MKBD_MAX_CELLS];
	struct slot slots[TRANSFERS];
	unsigned int oldest;
	bool halted;
	unsigned int restarts;
	unsigned int settling;
	bool flowing;
	unsigned int waited_ms;
};

static bool fail_usb(const char *action, int status, GError **error)
{
	const char *cause = libusb_strerror(status);

	if (status == LIBUSB_ERROR_NO_DEVICE)
		return fail(error, "the keyboard was unplugged");
	if (status == LIBUSB_ERROR_ACCESS)
		cause = "raw frames show what is typed, so only root may read them; use sudo";
	else if (status == LIBUSB_ERROR_BUSY)
		cause = "another 'motionkbd record', 'monitor' or 'calibrate' is reading it; end that first";
	return fail(error, "cannot %s the sensor: %s", action, cause);
}

static int find_device(struct tap *tap, unsigned int bus, unsigned int address)
{
	libusb_device **devices;
	ssize_t count = libusb_get_device_list(tap->usb, &devices);

	if (count < 0)
		return count;
	for (ssize_t i = 0; i < count && !tap->device; i++)
		if (libusb_get_bus_number(devices[i]) == bus &&
		    libusb_get_device_address(devices[i]) == address)
			tap->device = libusb_ref_device(devices[i]);
	libusb_free_device_list(devices, true);
	return tap->device ? 0 : LIBUSB_ERROR_NO_DEVICE;
}

static bool is_tap(const struct libusb_interface_descriptor *interface)
{
	return interface->bInterfaceClass == MKBD_USB_CLASS &&
	       interface->bInterfaceSubClass == MKBD_USB_SUBCLASS &&
	       interface->bInterfaceProtocol == MKBD_USB_PROTOCOL_TAP &&
	       interface->bNumEndpoints == 1 && interface->endpoint &&
	       interface->endpoint->bEndpointAddress & LIBUSB_ENDPOINT_IN;
}

static bool find_interface(struct tap *tap, GError **error)
{
	struct libusb_config_descriptor *config;
	int status = libusb_get_active_config_descriptor(tap->device, &config);

	if (status)
		return fail_usb("open", status, error);
	for (int i = 0; i < config->bNumInterfaces; i++) {
		const struct libusb_interface *interface = &config->interface[i];

		if (interface->num_altsetting && is_tap(interface->altsetting)) {
			tap->interface = interface->altsetting->bInterfaceNumber;
			tap->endpoint = interface->altsetting->endpoint->bEndpointAddress;
		}
	}
	libusb_free_config_descriptor(config);
	return tap->endpoint || fail(error, "the device has no tap interface; update its firmware");
}

static int claim(struct tap *tap)
{
	int status = libusb_open(tap->device, &tap->handle);

	status = status ?: libusb_claim_interface(tap->handle, tap->interface);
	if (status)
		g_clear_pointer(&tap->handle, libusb_close);
	return status;
}

static bool read_geometry(struct tap *tap, GError **error)
{
	struct mkbd_info info;
	const char *fault;
	int length = libusb_control_transfer(tap->handle, VENDOR_REQUEST | LIBUSB_ENDPOINT_IN,
					     MKBD_REQUEST_GET_INFO, 0, tap->interface, (u8 *)&info,
					     sizeof(info), CONTROL_TIMEOUT_MS);

	if (length < 0)
		return fail_usb("query", length, error);
	fault = mkbd_info_parse(&tap->geometry, &info, length);
	return !fault || fail(error, "cannot use the sensor: %s", fault);
}

static int set_stream(struct tap *tap, bool on)
{
	return libusb_control_transfer(tap->handle, VENDOR_REQUEST, MKBD_REQUEST_SET_STREAM, on,
				       tap->interface, NULL, 0, CONTROL_TIMEOUT_MS);
}

static void LIBUSB_CALL complete(struct libusb_transfer *transfer)
{
	((struct slot *)transfer->user_data)->done = true;
}

/* A transfer that cannot be submitted breaks the stream when its turn comes. */
static int submit(struct slot *slot)
{
	int status;

	slot->done = false;
	status = libusb_submit_transfer(slot->transfer);
	if (status) {
		slot->done = true;
		slot->transfer->status = LIBUSB_TRANSFER_CANCELLED;
	}
	return status;
}

static int start(struct tap *tap)
{
	size_t size = ALIGN(mkbd_message_size(mkbd_cells(&tap->geometry)), MKBD_USB_PACKET_SIZE);
	/* A reader that was killed has left the stream on. */
	int status = set_stream(tap, false);

	if (!status && tap->halted)
		status = libusb_clear_halt(tap->handle, tap->endpoint);
	for (struct slot *slot = tap->slots; !status && slot < tap->slots + TRANSFERS; slot++) {
		slot->transfer = libusb_alloc_transfer(0);
		if (!slot->transfer)
			return LIBUSB_ERROR_NO_MEM;
		libusb_fill_bulk_transfer(slot->transfer, tap->handle, tap->endpoint,
					  g_malloc(size), size, complete, slot, 0);
		status = submit(slot);
	}
	tap->oldest = 0;
	tap->flowing = false;
	mkbd_receiver_restart(&tap->receiver);
	return status ?: set_stream(tap, true);
}

/* A reset takes the interface from us. libusb never learns that, so only a new handle claims it. */
static void let_go(struct tap *tap)
{
	for (int i = TRANSFERS; i--;)
		if (tap->slots[i].transfer && !tap->slots[i].done)
			libusb_cancel_transfer(tap->slots[i].transfer);
	for (int i = 0; i < TRANSFERS && tap->slots[i].transfer; i++) {
		struct slot *slot = &tap->slots[i];

		while (!slot->done)
			libusb_handle_events_completed(tap->usb, &slot->done);
		g_free(slot->transfer->buffer);
		g_clear_pointer(&slot->transfer, libusb_free_transfer);
	}
	if (tap->handle)
		libusb_release_interface(tap->handle, tap->interface);
	g_clear_pointer(&tap->handle, libusb_close);
}

static bool begin(struct tap *tap, unsigned int bus, unsigned int address, GError **error)
{
	int status = libusb_init(&tap->usb) ?: find_device(tap, bus, address);

	if (!status && !find_interface(tap, error))
		return false;
	status = status ?: claim(tap);
	if (status)
		return fail_usb("open", status, error);
	if (!read_geometry(tap, error))
		return false;
	mkbd_receiver_init(&tap->receiver, &tap->geometry, tap->readings);
	status = start(tap);
	return !status || fail_usb("start", status, error);
}

struct tap *tap_open(unsigned int bus, unsigned int address, GError **error)
{
	struct tap *tap = g_new0(struct tap, 1);

	if (!begin(tap, bus, address, error))
		g_clear_pointer(&tap, tap_close);
	return tap;
}

const struct mkbd_geometry *tap_geometry(const struct tap *tap)
{
	return &tap->geometry;
}

const struct mkbd_frame_counts *tap_counts(const struct tap *tap)
{
	return &tap->receiver.counts;
}

/* Returns false if it is not worth another try. Only the claim tells an unplug from a reset. */
static bool restart(struct tap *tap, GError **error)
{
	bool gone;
	int status;

	if (tap->restarts++)
		g_usleep(RESTART_PAUSE_US);
	tap->settling = DIV_ROUND_UP(MKBD_SETTLE_US, tap->geometry.period_us);
	status = claim(tap);
	gone = status == LIBUSB_ERROR_NO_DEVICE;
	status = status ?: start(tap);
	if (status)
		let_go(tap);
	if (!gone && tap->restarts < MAX_RESTARTS)
		return true;
	return status ? fail_usb("restart", status, error) :
			fail(error, "the sensor's stream keeps breaking off; plug it in again");
}

/* If we were stopped through a reset or a sleep, no transfer was left to tell of it. */
static bool has_dried_up(struct tap *tap, unsigned int waited_ms)
{
	tap->waited_ms += waited_ms;
	return tap->flowing && tap->waited_ms > TAP_SILENT_MS;
}

/* NO_DEVICE is also how the transfers end at a reset or a sleep. */
static bool has_broken(const struct libusb_transfer *transfer)
{
	return transfer->status == LIBUSB_TRANSFER_NO_DEVICE ||
	       transfer->status == LIBUSB_TRANSFER_STALL ||
	       transfer->status == LIBUSB_TRANSFER_CANCELLED;
}

static bool take(struct tap *tap, const struct libusb_transfer *transfer, struct mkbd_frame *frame)
{
	/* An unplug shows as errors on the bus until the hub reports it. */
	if (transfer->status != LIBUSB_TRANSFER_COMPLETED ||
	    mkbd_receive(&tap->receiver, transfer->buffer, transfer->actual_length, frame))
		return false;
	tap->flowing = true;
	tap->waited_ms = 0;
	if (tap->settling) {
		tap->settling--;
		mkbd_receiver_restart(&tap->receiver);
		return false;
	}
	tap->restarts = 0;
	return true;
}

enum tap_status tap_read(struct tap *tap, unsigned int timeout_ms, struct mkbd_frame *frame,
			 GError **error)
{
	struct timeval timeout = { timeout_ms / 1000, timeout_ms % 1000 * 1000 };
	struct slot *slot = &tap->slots[tap->oldest];
	bool taken;

	if (!tap->handle)
		return restart(tap, error) ? TAP_NOTHING : TAP_FAILED;
	if (!slot->done)
		libusb_handle_events_timeout_completed(tap->usb, &timeout, &slot->done);
	if (slot->done ? has_broken(slot->transfer) : has_dried_up(tap, timeout_ms)) {
		tap->halted = slot->transfer->status == LIBUSB_TRANSFER_STALL;
		let_go(tap);
		return TAP_NOTHING;
	}
	if (!slot->done)
		return TAP_NOTHING;
	taken = take(tap, slot->transfer, frame);
	submit(slot);
	tap->oldest = (tap->oldest + 1) % TRANSFERS;
	return taken ? TAP_FRAME : TAP_NOTHING;
}

void tap_close(struct tap *tap)
{
	if (tap->handle)
		set_stream(tap, false);
	let_go(tap);
	g_clear_pointer(&tap->device, libusb_unref_device);
	g_clear_pointer(&tap->usb, libusb_exit);
	g_free(tap);
}
