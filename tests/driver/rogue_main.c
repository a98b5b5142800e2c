// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: rogue [USBREDIR SOCKET]
 *
 * Runs the misbehaving keyboard by commands on its standard input, and answers each with a line
 * once it is done. Time passes meanwhile, and the sensor is bare unless it plays. It attaches
 * through USB/IP unless it is given a socket.
 */
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>

#include "tests/driver/redir.h"
#include "tests/driver/rogue.h"
#include "trainer/recording/reader.h"
#include "trainer/virtual/vhci.h"

#define KEY_A 4
#define KEYSTROKE_MS 144
/* Waking up is dear in an emulator. Four URBs in flight last longer than this. */
#define TICK_MS 6
/* Time for a message that has left the device to reach the driver and the test. */
#define DRAIN_MS 100
#define LONGEST_WAIT_MS 2000
/* The clock and the sequence number wrap this many frames after each plug. */
#define FRAMES_TO_WRAP 1000
/* Enough for both lightings, and for the noise of a live sensor. */
#define HELD_FRAMES (4 * MKBD_DEFAULT_BLOCK_EVERY)
/* QEMU holds a move for a slow guest, but drops packets if resting frames fill its buffer. */
#define REDIR_REST_EVERY 32

struct row {
	struct fw_frame frame;
	u16 readings[MKBD_MAX_CELLS];
};

static const char *socket_path;
static struct usbip *usbip;
static struct redir *redir;
static struct rogue rogue;
static struct mkbd_geometry sensor = { 16, 4, 3077 };

static GHashTable *recordings;
static struct row bare;
static struct {
	GArray *rows;
	u32 next, end;
	enum {
		ONCE,
		HOLD,
		LOOP
	} ending;
} playing;

static unsigned int speed = 1;
static u32 clock_us, scan_us;
static bool typing, key_down;
static unsigned int typing_ticks, keystrokes;
static unsigned int streams_cut, taps_cut;

static void check(bool ok, const char *problem)
{
	if (ok)
		return;
	printf("error: %s\n", problem);
	exit(1);
}

static void check_error(GError *error)
{
	check(!error, error ? error->message : "");
}

static void scan(void)
{
	static unsigned int resting;
	struct row *row = playing.rows ? &g_array_index(playing.rows, struct row, playing.next) :
					 &bare;
	struct fw_frame frame = row->frame;

	frame.readings = row->readings;
	frame.time_us = scan_us;
	if (!playing.rows && !rogue.damaged && redir && ++resting % REDIR_REST_EVERY) {
		fw_stream_skip(&rogue.firmware.sensor.stream);
		rogue.firmware.sequence++;
		return;
	}
	if (!playing.rows && !rogue.damaged) {
		fw_device_put_scan(&rogue.firmware, &frame);
		return;
	}

	fw_device_put_recorded(&rogue.firmware, &frame);
	/* The firmware has not seen this frame, and must not take it for part of a quiet time. */
	fw_wake_rouse(&rogue.firmware.wake);
	if (!playing.rows || ++playing.next < playing.end)
		return;
	playing.next = playing.ending == HOLD ? playing.next - HELD_FRAMES : 0;
	if (playing.ending == ONCE)
		playing.rows = NULL;
}

static void type(void)
{
	if ((!typing && !key_down) || ++typing_ticks % (KEYSTROKE_MS / 2 / TICK_MS))
		return;
	key_down = !key_down;
	keystrokes += key_down;
	/* Straight to the keyboard: a frame's key flags would keep gestures from being reported. */
	fw_typing_set_key(&rogue.firmware.typing, KEY_A, key_down);
}

static void run_bus_frame(void)
{
	GError *error = NULL;

	/* A move that is played once must arrive whole, however slow the guest is. */
	if (!playing.rows || playing.ending == LOOP || fw_device_has_room(&rogue.firmware) ||
	    !fw_device_scanning(&rogue.firmware))
		clock_us += PERIPHERAL_FRAME_US;
	for (; clock_us - scan_us >= sensor.period_us; scan())
		scan_us += sensor.period_us;
	if (usbip)
		usbip_frame(usbip, &error);
	if (redir)
		redir_frame(redir, &error);
	check_error(error);
}

/* A late tick is not made up for: the device's time is its own, whatever the host's does. */
static void tick(void)
{
	static gint64 due;
	GError *error = NULL;
	gint64 now = g_get_monotonic_time();

	due = max(due + (gint64)TICK_MS * PERIPHERAL_FRAME_US / speed, now);
	g_usleep(due - now);
	if (!usbip && !redir)
		return;
	type();
	if (usbip && !usbip_receive(usbip, &error))
		check_error(error);
	for (unsigned int ms = 0; ms < TICK_MS; ms++)
		run_bus_frame();
}

static void pass(unsigned int ms)
{
	for (unsigned int passed = 0; passed < ms; passed += TICK_MS)
		tick();
}

static unsigned int number(const char *word)
{
	guint64 value = 0;

	check(word && g_ascii_string_to_unsigned(word, 10, 0, U32_MAX, &value, NULL), "no number");
	return value;
}

static unsigned int choice(const char *word, const char *const *names)
{
	unsigned int i = 0;

	while (names[i] && g_strcmp0(word, names[i]))
		i++;
	check(names[i], "no such name");
	return i;
}

static GArray *read_rows(const char *path)
{
	GArray *rows = g_array_new(false, false, sizeof(struct row));
	const struct recording_row *read;
	struct recording_reader *reader;
	GError *error = NULL;

	reader = recording_open(path, NULL, &error);
	check_error(error);
	while ((read = recording_next(reader, &error)) && !read->closing) {
		struct row row = { .frame = { .light = read->frame.light,
					      .flags = read->frame.flags } };

		memcpy(row.readings, read->frame.readings,
		       mkbd_cells(recording_geometry(reader)) * sizeof(row.readings[0]));
		g_array_append_val(rows, row);
	}
	check_error(error);
	recording_close(reader);
	return rows;
}

static void begin_playing(const char *path, int ending)
{
	check(path, "no recording");
	if (!g_hash_table_contains(recordings, path))
		g_hash_table_insert(recordings, g_strdup(path), read_rows(path));
	playing.rows = g_hash_table_lookup(recordings, path);
	playing.next = 0;
	playing.end = playing.rows->len / (ending == HOLD ? 2 : 1);
	playing.ending = ending;
	memcpy(bare.readings, g_array_index(playing.rows, struct row, 0).readings,
	       sizeof(bare.readings));
}

/* plug [QUIRK] */
static void do_plug(char **words)
{
	GError *error = NULL;

	check(rogue_init(&rogue, &sensor, words[0] ? choice(words[0], quirk_names) : QUIRK_NONE),
	      "no such sensor");
	rogue.firmware.sequence = -FRAMES_TO_WRAP;
	clock_us = scan_us = -FRAMES_TO_WRAP * sensor.period_us;
	if (socket_path)
		redir = redir_attach(socket_path, &rogue.peripheral, &error);
	else
		usbip = vhci_attach(&rogue.peripheral, &error);
	check_error(error);
}

static void do_unplug(char **words)
{
	g_clear_pointer(&usbip, usbip_free);
	g_clear_pointer(&redir, redir_free);
}

/* Waits for the driver's first request, and then perhaps for a stream to open. */
static void await_moment(void)
{
	static const bool at_once = true;
	const bool *const moments[] = { &at_once, &rogue.firmware.sensor.stream.open,
					&rogue.firmware.sensor.stream.open,
					&rogue.firmware.tap.stream.open };
	const bool *reached = moments[g_rand_int_range(rogue.random, 0, ARRAY_SIZE(moments))];

	while (!rogue.vendor_requests)
		tick();
	for (unsigned int waited = 0; !*reached && waited < LONGEST_WAIT_MS; waited += TICK_MS)
		tick();
}

/* replug COUNT MS: unplugs COUNT times, each at most MS after such a moment. */
static void do_replug(char **words)
{
	char *no_quirk = NULL;

	for (unsigned int left = number(words[0]); left; left--) {
		int longest = (int)number(words[1]) >> g_rand_int_range(rogue.random, 0, 4) * 3;

		do_plug(&no_quirk);
		await_moment();
		pass(g_rand_int_range(rogue.random, 0, longest + 1));
		g_usleep(g_rand_int_range(rogue.random, 0, TICK_MS * PERIPHERAL_FRAME_US));
		streams_cut += rogue.firmware.sensor.stream.open;
		taps_cut += rogue.firmware.tap.stream.open;
		do_unplug(NULL);
		pass(DRAIN_MS);
	}
}

/* sensor WIDTH HEIGHT PERIOD_US: for the next plug */
static void do_sensor(char **words)
{
	sensor.width = number(words[0]);
	sensor.height = number(words[1]);
	sensor.period_us = number(words[2]);
}

/* play RECORDING, which begins with the bare sensor. It is a new stream, as in replay. */
static void do_play(char **words)
{
	begin_playing(words[0], ONCE);
	while (playing.rows)
		tick();
	pass(DRAIN_MS);
}

/* hold RECORDING: plays half of it, and stays there */
static void do_hold(char **words)
{
	begin_playing(words[0], HOLD);
	while (playing.next + HELD_FRAMES < playing.end)
		tick();
	pass(DRAIN_MS);
}

/* loop RECORDING */
static void do_loop(char **words)
{
	begin_playing(words[0], LOOP);
}

static void do_rest(char **words)
{
	playing.rows = NULL;
}

/* damage DAMAGE COUNT */
static void do_damage(char **words)
{
	rogue.damage = choice(words[0], damage_names);
	rogue.damaged = number(words[1]);
	while (rogue.damaged)
		tick();
	pass(DRAIN_MS);
}

/* noisy-start COUNT */
static void do_noisy_start(char **words)
{
	rogue.noisy_start = number(words[0]);
}

static void do_stall(char **words)
{
	rogue.firmware.halted |= FW_ENDPOINT_BIT(FW_ENDPOINT_SENSOR);
}

/* silent 0|1 */
static void do_silent(char **words)
{
	rogue.silent = number(words[0]);
}

/* deaf 0|1 */
static void do_deaf(char **words)
{
	rogue.deaf = number(words[0]);
}

/* speed FACTOR: the device and the bus run this much faster than they should */
static void do_speed(char **words)
{
	speed = number(words[0]);
}

/* type 0|1 */
static void do_type(char **words)
{
	typing = number(words[0]);
	if (!typing)
		pass(DRAIN_MS);
}

/* wait MS */
static void do_wait(char **words)
{
	pass(number(words[0]));
}

/* cue N: waits for that wake threshold, which is how a guest talks to a device outside it */
static void do_cue(char **words)
{
	while (rogue.firmware.wake.threshold != number(words[0]))
		tick();
}

/* seed N */
static void do_seed(char **words)
{
	g_rand_set_seed(rogue.random, number(words[0]));
}

/* tell NAME */
static void do_tell(char **words)
{
	static const char *const names[] = { "requests",   "configurations", "messages",
					     "keystrokes", "streaming",	     "wake",
					     "dropped",	   "streams-cut",    "taps-cut",
					     NULL };
	const u64 values[] = { rogue.vendor_requests,
			       rogue.configurations,
			       rogue.messages,
			       keystrokes,
			       rogue.firmware.sensor.stream.open,
			       rogue.firmware.wake.threshold,
			       rogue.firmware.sensor.stream.dropped,
			       streams_cut,
			       taps_cut };

	printf(" %" G_GUINT64_FORMAT, values[choice(words[0], names)]);
}

static const struct {
	const char *name;
	void (*run)(char **words);
} commands[] = {
	{ "plug", do_plug },	 { "unplug", do_unplug },
	{ "replug", do_replug }, { "sensor", do_sensor },
	{ "play", do_play },	 { "hold", do_hold },
	{ "loop", do_loop },	 { "rest", do_rest },
	{ "damage", do_damage }, { "noisy-start", do_noisy_start },
	{ "stall", do_stall },	 { "silent", do_silent },
	{ "deaf", do_deaf },	 { "speed", do_speed },
	{ "type", do_type },	 { "wait", do_wait },
	{ "cue", do_cue },	 { "seed", do_seed },
	{ "tell", do_tell },
};

static void obey(char *line)
{
	g_auto(GStrv) words = NULL;
	size_t i = 0;

	check(g_shell_parse_argv(line, NULL, &words, NULL), "no command");
	while (strcmp(words[0], commands[i].name) != 0)
		check(++i < ARRAY_SIZE(commands), "no such command");
	commands[i].run(words + 1);
	puts(" ok");
	fflush(stdout);
}

int main(int argc, char **argv)
{
	struct pollfd input = { .events = POLLIN };
	char line[4096];

	socket_path = argv[1];
	rogue.random = g_rand_new_with_seed(1);
	recordings = g_hash_table_new(g_str_hash, g_str_equal);
	/* A page that had to come from the host would make the keyboard fall silent. */
	if (!socket_path)
		mlockall(MCL_CURRENT);
	/* poll() cannot see what stdio has read ahead. */
	setvbuf(stdin, NULL, _IONBF, 0);

	for (;;) {
		while (!poll(&input, 1, usbip || redir ? 0 : -1))
			pass(3 * TICK_MS);
		if (!fgets(line, sizeof(line), stdin))
			return 0;
		obey(line);
	}
}
