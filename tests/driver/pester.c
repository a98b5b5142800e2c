// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: pester reset
 *        pester set-key SCANCODE CODE
 *        pester overflow NODE
 *        pester storm SEED MODEL MODEL ACTION...
 *
 * Does to the driver what a shell cannot, or not fast enough. A storm repeats each action in a
 * thread of its own at random moments, on whichever keyboard is there, until its standard input
 * ends. Then it prints how often each one worked, and the key events that it saw.
 */
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glob.h>
#include <linux/input.h>
#include <linux/usbdevice_fs.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "firmware/device.h"
#include "trainer/device/events.h"
#include "trainer/device/paths.h"
#include "trainer/util/kernel.h"
#include "uapi/model.h"

#define DRIVER "/sys/bus/usb/drivers/motionkbd/"
#define SENSOR DRIVER "*:*/"
#define TYPING "/sys/bus/usb/drivers/usbhid/*:*/*:*:*/input/input*/"
#define VENDOR_OUT 0x41
/* The posture of held.csv holds Alt, and a pinch pans. */
#define CONTROLS "28 2 128 56 15 105 106  24 2 0 0 0 0 0"

struct tally {
	int presses, releases;
};

static struct tally gesture_keys, typed_keys;
static int loads_cut;
static GString *models[2];

/* The path of @file in the driver's input device of that name, or an empty one. */
static char *in_input(const char *name, const char *file)
{
	g_autofree char *wanted = g_strdup_printf("motionkbd %s\n", name);
	g_autofree char *directory = NULL;
	glob_t found;

	glob(SENSOR "input/input*/name", 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc && !directory; i++) {
		g_autofree char *text = NULL;

		if (g_file_get_contents(found.gl_pathv[i], &text, NULL, NULL) &&
		    !strcmp(text, wanted))
			directory = g_path_get_dirname(found.gl_pathv[i]);
	}
	globfree(&found);
	return directory ? g_build_filename(directory, file, NULL) : g_strdup("");
}

static int open_found(const char *pattern, int flags)
{
	g_autofree char *path = first_path_like(pattern);

	return path ? open(path, flags) : -1;
}

static bool put(const char *pattern, const char *text)
{
	int fd = open_found(pattern, O_WRONLY);
	bool written = write(fd, text, strlen(text)) > 0;

	close(fd);
	return written;
}

/* Opens the node in /dev that a device's uevent file names. */
static int open_node(const char *uevent)
{
	char text[1024] = "", path[128] = "/dev/";
	int fd = open_found(uevent, O_RDONLY);
	const char *name = read(fd, text, sizeof(text) - 1) > 0 ? strstr(text, "DEVNAME=") : NULL;

	close(fd);
	if (!name || sscanf(name, "DEVNAME=%100s", path + strlen(path)) != 1)
		return -1;
	return open(path, O_RDWR);
}

static bool ioctl_node(const char *uevent, unsigned long request, void *argument)
{
	int fd = open_node(uevent);
	bool done = !ioctl(fd, request, argument);

	close(fd);
	return done;
}

static bool set_key(unsigned int scancode, unsigned int code)
{
	g_autofree char *uevent = in_input("gestures", "event*/uevent");
	unsigned int entry[] = { scancode, code };

	return ioctl_node(uevent, EVIOCSKEYCODE, entry);
}

static bool count_keys(const char *uevent, struct tally *tally)
{
	struct input_event events[64];
	int fd = open_node(uevent);
	ssize_t length;

	while ((length = read(fd, events, sizeof(events))) > 0)
		for (size_t i = 0; i < length / sizeof(events[0]); i++)
			if (events[i].type == EV_KEY && events[i].value < 2)
				g_atomic_int_inc(events[i].value ? &tally->presses :
								   &tally->releases);
	return !close(fd);
}

static bool listen_to_gestures(GRand *random)
{
	g_autofree char *uevent = in_input("gestures", "event*/uevent");

	return count_keys(uevent, &gesture_keys);
}

static bool listen_to_typing(GRand *random)
{
	return count_keys(TYPING "event*/uevent", &typed_keys);
}

/* One upload in four stops half-way, as if its writer had been killed. */
static bool load(GRand *random)
{
	const GString *model = models[g_rand_boolean(random)];
	size_t length = g_rand_int_range(random, 0, 4) ? model->len : model->len / 2, done = 0;
	int fd = open_found(SENSOR "model", O_WRONLY);
	ssize_t written = 1;

	while (done < length && written > 0) {
		size_t chunk = g_rand_int_range(random, 1, 8192);

		written = write(fd, model->str + done, min(chunk, length - done));
		done += max(written, 0);
		g_usleep(g_rand_int_range(random, 0, 4000));
	}
	if (written < 0 && errno == ENODEV)
		g_atomic_int_inc(&loads_cut);
	close(fd);
	return done == model->len;
}

static unsigned int any_key(GRand *random)
{
	return g_rand_int_range(random, KEY_A, KEY_L);
}

static bool remap(GRand *random)
{
	return set_key(g_rand_int_range(random, 0, 4), any_key(random));
}

static bool republish(GRand *random)
{
	char text[32];

	if (g_rand_boolean(random))
		return put(SENSOR "hover_switch", g_rand_boolean(random) ? "1" : "0");
	g_snprintf(text, sizeof(text), "%d=%u", g_rand_int_range(random, 1, 5), any_key(random));
	return put(SENSOR "keymap", text);
}

static bool tune(GRand *random)
{
	return put(SENSOR "sensitivity", g_rand_boolean(random) ? "1=50" : "1=60") &&
	       put(SENSOR "wake_threshold", g_rand_boolean(random) ? "0" : "48");
}

static bool inhibit(GRand *random)
{
	g_autofree char *inhibited = in_input("gestures", "inhibited");

	return put(inhibited, "1") && put(inhibited, "0");
}

static bool steer(GRand *random)
{
	return put(SENSOR "controls", g_rand_boolean(random) ? CONTROLS : "\n");
}

static bool record(GRand *random)
{
	u8 message[2 * MKBD_USB_PACKET_SIZE];
	struct usbdevfs_ctrltransfer start = { .bRequestType = VENDOR_OUT,
					       .bRequest = MKBD_REQUEST_SET_STREAM,
					       .wValue = 1,
					       .wIndex = FW_INTERFACE_TAP,
					       .timeout = 1000 };
	struct usbdevfs_bulktransfer take = { FW_ENDPOINT_TAP, sizeof(message), 1000, message };
	int fd = open_node(SENSOR "../uevent"), interface = FW_INTERFACE_TAP, frames = 0;

	if (!ioctl(fd, USBDEVFS_CLAIMINTERFACE, &interface) && !ioctl(fd, USBDEVFS_CONTROL, &start))
		while (frames < 50 && ioctl(fd, USBDEVFS_BULK, &take) > 0)
			frames++;
	close(fd);
	return frames;
}

static bool reset(GRand *random)
{
	return ioctl_node(SENSOR "../uevent", USBDEVFS_RESET, NULL);
}

static bool rebind(GRand *random)
{
	g_autofree char *path = first_path_like(DRIVER "*:*");

	return path && put(DRIVER "unbind", path + strlen(DRIVER)) &&
	       put(DRIVER "bind", path + strlen(DRIVER));
}

/* Chance seldom leaves a control the time to arm, so this waits for one before it strikes. */
static bool ambush(GRand *random)
{
	static bool (*const blows[])(GRand *) = { rebind, reset, inhibit, steer, load, republish };
	static unsigned int turn;
	g_autofree char *uevent = put(SENSOR "controls", CONTROLS) ?
					  in_input("controls", "event*/uevent") :
					  g_strdup("");
	int fd = open_node(uevent);
	struct input_event event;
	bool armed = read(fd, &event, sizeof(event)) > 0 && event.value;

	close(fd);
	g_usleep(g_rand_int_range(random, 0, 10000));
	return armed && blows[turn++ % ARRAY_SIZE(blows)](random);
}

/* The pauses leave time for a whole gesture between the actions that start the stream afresh. */
static const struct action {
	const char *name;
	bool (*run)(GRand *random);
	int longest_pause_ms;
} actions[] = {
	{ "gestures", listen_to_gestures, 200 },
	{ "typing", listen_to_typing, 400 },
	{ "load", load, 2000 },
	{ "remap", remap, 500 },
	{ "republish", republish, 2000 },
	{ "tune", tune, 1000 },
	{ "inhibit", inhibit, 3000 },
	{ "steer", steer, 2000 },
	{ "ambush", ambush, 200 },
	{ "record", record, 1000 },
	{ "reset", reset, 4000 },
	{ "rebind", rebind, 4000 },
};

struct worker {
	const struct action *action;
	GRand *random;
	int successes;
};

static void *work(void *data)
{
	struct worker *worker = data;

	for (;;) {
		g_usleep(g_rand_int_range(worker->random, 0,
					  worker->action->longest_pause_ms * 1000));
		if (worker->action->run(worker->random))
			g_atomic_int_inc(&worker->successes);
	}
	return NULL;
}

static const struct action *action_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(actions); i++)
		if (!strcmp(actions[i].name, name))
			return &actions[i];
	g_error("no action is named %s", name);
}

static GString *read_model(const char *path)
{
	g_autofree char *bytes = NULL;
	size_t length;

	if (!g_file_get_contents(path, &bytes, &length, NULL))
		g_error("cannot read %s", path);
	return g_string_new_len(bytes, (ssize_t)length);
}

static void storm(unsigned int seed, char **names, int count)
{
	static struct worker workers[2 * ARRAY_SIZE(actions)];

	g_assert(count <= (int)ARRAY_SIZE(workers));
	for (int i = 0; i < count; i++) {
		workers[i].action = action_named(names[i]);
		workers[i].random = g_rand_new_with_seed(seed * ARRAY_SIZE(workers) + i);
		g_thread_new(names[i], work, &workers[i]);
	}
	while (getchar() != EOF)
		;
	for (int i = 0; i < count; i++)
		printf("%s %d\n", names[i], g_atomic_int_get(&workers[i].successes));
	printf("presses %d\nreleases %d\n", gesture_keys.presses, gesture_keys.releases);
	printf("typed %d\nloads-cut %d\n", typed_keys.presses, loads_cut);
}

/* Turns the switch on amid more events than evdev keeps, and tells whether monitor would know. */
static bool overflow(const char *node)
{
	struct input_event packet[] = { { .type = EV_SW, .code = SW_FRONT_PROXIMITY, .value = 1 },
					{ .type = EV_MSC, .code = MSC_SCAN },
					{ .type = EV_SYN } };
	struct events *events = events_open(node, NULL);
	int fd = open(node, O_WRONLY);
	struct gesture_event event;

	g_assert(events && !events_hover(events));
	for (int i = 0; i < 1000; i++)
		g_assert_cmpint(write(fd, packet, sizeof(packet)), >, 0);
	while (events_next(events, &event))
		;
	return events_hover(events);
}

static unsigned int number(const char *word)
{
	return strtoul(word, NULL, 0);
}

int main(int argc, char **argv)
{
	if (argc == 2 && !strcmp(argv[1], "reset"))
		return !reset(NULL);
	if (argc == 4 && !strcmp(argv[1], "set-key"))
		return !set_key(number(argv[2]), number(argv[3]));
	if (argc == 3 && !strcmp(argv[1], "overflow"))
		return !overflow(argv[2]);
	if (argc < 6 || strcmp(argv[1], "storm") != 0)
		g_error("see the top of " __FILE__ " for the usage");

	models[0] = read_model(argv[3]);
	models[1] = read_model(argv[4]);
	storm(number(argv[2]), argv + 5, argc - 5);
	return 0;
}
