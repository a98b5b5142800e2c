// SPDX-License-Identifier: GPL-2.0
/*
 * A cell's neighbours light what it sees only at a distance. So block lighting brightens a hand in
 * the air, hardly one on the keys, and never sunlight, a lamp or a stuck cell. Without block
 * frames, a hand in the air is a faint patch that came quickly and has darkness beside it.
 */
#include "hover.h"

#define ON_AFTER_US 150000
#define OFF_AFTER_US 80000
/* After a key has moved, no hand hovers for TYPING_US, and until POISED_US only an open one. */
#define TYPING_US 400000
#define POISED_US 4000000
/* A hand that has not been seen to come within this time does not count, without block frames. */
#define ARRIVAL_US 800000
/* An idle device's heartbeats may all have single lighting for a while. */
#define BLOCK_IN_USE_US 4000000

#define LOOK_US 20000
#define LOOK_FRAMES 64
/* Smoothing takes out mains flicker, which the two lightings catch at different moments. */
#define SMOOTH_US 40000
#define SETTLE_US 130000
#define LEAST_ARRIVAL 60
#define SHARE_ONE 256
/* A hand's signal falls away within this many columns of its brightest. */
#define REACH 2

/**
 * struct mkbd_hover_column - one column of cells
 * @sums: of its signals since the last look
 * @peaks: the sum of its brightest cell's, in single lighting
 * @mean: its smoothed mean signal
 * @peak: its smoothed brightest signal
 * @settled: @peak, smoothed for longer
 * @arrival_us: for how much longer its last quick change counts
 */
struct mkbd_hover_column {
	u32 sums[MKBD_LIGHTS];
	u32 peaks;
	s32 mean[MKBD_LIGHTS];
	s32 peak;
	s32 settled;
	u32 arrival_us;
};

/**
 * struct limits - what passes for a hand in the air
 * @faintest: the least peak signal
 * @brightest: the greatest
 * @brightest_unaided: the greatest without block lighting
 * @least_boost: the least that block lighting adds to the mean signal
 * @least_percent: and as a percentage of it
 * @least_fill: the least mean signal, as a percentage of the peak
 */
struct limits {
	s32 faintest;
	s32 brightest;
	s32 brightest_unaided;
	s32 least_boost;
	s32 least_percent;
	s32 least_fill;
};

static const struct limits to_turn_on = { 110, 1300, 650, 130, 95, 0 };
/* Typists who pause hold their fingertips a little above the keys. */
static const struct limits to_turn_on_poised = { 110, 1300, 650, 130, 125, 62 };
static const struct limits to_stay_on = { 70, 1600, 900, 80, 65, 0 };

void mkbd_hover_place(struct mkbd_hover *hover, struct mkbd_arena *arena,
		      const struct mkbd_geometry *sensor)
{
	hover->sensor = *sensor;
	hover->columns = mkbd_take(arena, sensor->width, sizeof(*hover->columns));
}

void mkbd_hover_reset(struct mkbd_hover *hover)
{
	*hover = (struct mkbd_hover){ .sensor = hover->sensor, .columns = hover->columns };
	memset(hover->columns, 0, hover->sensor.width * sizeof(*hover->columns));
}

static void gather(struct mkbd_hover *hover, const struct mkbd_frame *frame)
{
	u32 width = hover->sensor.width, cell_count = mkbd_cells(&hover->sensor), x, cell;
	unsigned int light = frame->light;

	hover->frames[light]++;
	for (x = 0; x < width; x++) {
		u32 sum = 0, peak = 0;

		for (cell = x; cell < cell_count; cell += width) {
			sum += frame->readings[cell];
			peak = max_t(u32, peak, frame->readings[cell]);
		}
		hover->columns[x].sums[light] += sum;
		hover->columns[x].peaks += light == MKBD_LIGHT_SINGLE ? peak : 0;
	}
}

static void count_down(u32 *left_us, u32 elapsed_us, bool renew, u32 full_us)
{
	*left_us = renew ? full_us : *left_us - min(*left_us, elapsed_us);
}

/* Rounds away from the old value, so that the new one is reached. */
static void approach(s32 *value, u32 target, s32 share)
{
	s32 step = ((s32)target - *value) * share;

	*value += (step + (step < 0 ? 1 - SHARE_ONE : SHARE_ONE - 1)) / SHARE_ONE;
}

static void smooth(struct mkbd_hover *hover)
{
	s32 quickly = (s32)(SHARE_ONE * hover->elapsed_us / (hover->elapsed_us + SMOOTH_US));
	s32 slowly = (s32)(SHARE_ONE * hover->elapsed_us / (hover->elapsed_us + SETTLE_US));
	u32 singles = hover->frames[MKBD_LIGHT_SINGLE], x;
	unsigned int light;

	for (x = 0; x < hover->sensor.width; x++) {
		struct mkbd_hover_column *column = &hover->columns[x];

		for (light = 0; light < MKBD_LIGHTS; light++) {
			u32 count = hover->frames[light] * hover->sensor.height;

			if (count)
				approach(&column->mean[light], column->sums[light] / count,
					 quickly);
			column->sums[light] = 0;
		}
		if (singles)
			approach(&column->peak, column->peaks / singles, quickly);
		approach(&column->settled, column->peak, slowly);
		count_down(&column->arrival_us, hover->elapsed_us,
			   abs(column->peak - column->settled) >
				   max(column->peak / 3, LEAST_ARRIVAL),
			   ARRIVAL_US);
		column->peaks = 0;
	}
}

static bool is_brightest_near(const struct mkbd_hover *hover, int x)
{
	int other;

	for (other = max(x - REACH, 0); other < min(x + REACH + 1, (int)hover->sensor.width);
	     other++)
		if (hover->columns[other].peak > hover->columns[x].peak)
			return false;
	return true;
}

static bool is_boosted(const struct mkbd_hover *hover, const struct limits *limits, int x)
{
	int first = max(x - 1, 0), last = min(x + 1, hover->sensor.width - 1);
	s32 single = 0, boost = 0;

	for (x = first; x <= last; x++) {
		single += hover->columns[x].mean[MKBD_LIGHT_SINGLE];
		boost += hover->columns[x].mean[MKBD_LIGHT_BLOCK];
	}
	boost -= single;
	return boost >= limits->least_boost * (last - first + 1) &&
	       boost * 100 >= single * limits->least_percent;
}

/* A hand can cover all of a narrow sensor. */
static s32 darkest_peak(const struct mkbd_hover *hover)
{
	s32 darkest = hover->sensor.width > 2 * REACH + 1 ? hover->columns[0].peak : 0;
	int x;

	for (x = 1; x < hover->sensor.width; x++)
		darkest = min(darkest, hover->columns[x].peak);
	return darkest;
}

static bool is_a_patch(const struct mkbd_hover *hover, const struct limits *limits, int x,
		       s32 darkest)
{
	const struct mkbd_hover_column *column = &hover->columns[x];
	s32 beside = hover->sensor.width == 1 ? column->peak : 0;

	if (x > 0)
		beside = column[-1].peak;
	if (x + 1 < hover->sensor.width)
		beside = max(beside, column[1].peak);
	if (column->peak > limits->brightest_unaided || beside * 3 < column->peak ||
	    column->peak - 4 * darkest < limits->faintest)
		return false;
	return hover->on || column->arrival_us;
}

static bool sees_a_hand(const struct mkbd_hover *hover)
{
	const struct limits *limits = hover->typing_us ? &to_turn_on_poised : &to_turn_on;
	s32 darkest = darkest_peak(hover);
	int x;

	if (hover->typing_us > POISED_US - TYPING_US)
		return false;
	if (hover->on)
		limits = &to_stay_on;
	for (x = 0; x < hover->sensor.width; x++) {
		s32 peak = hover->columns[x].peak;

		if (peak < limits->faintest || peak > limits->brightest ||
		    hover->columns[x].mean[MKBD_LIGHT_SINGLE] * 100 < peak * limits->least_fill ||
		    !is_brightest_near(hover, x))
			continue;
		if (hover->block_us ? is_boosted(hover, limits, x) :
				      is_a_patch(hover, limits, x, darkest))
			return true;
	}
	return false;
}

static void look(struct mkbd_hover *hover)
{
	smooth(hover);
	if (sees_a_hand(hover) == hover->on) {
		hover->contrary_us = 0;
		return;
	}
	/* The change may have come at the very end of the first look, which can be a long one. */
	hover->contrary_us += hover->contrary_us ? hover->elapsed_us : 1;
	if (hover->contrary_us >= (hover->on ? OFF_AFTER_US : ON_AFTER_US)) {
		hover->on = !hover->on;
		hover->contrary_us = 0;
	}
}

void mkbd_hover_feed(struct mkbd_hover *hover, const struct mkbd_frame *frame, u32 elapsed_us)
{
	count_down(&hover->block_us, elapsed_us, frame->light == MKBD_LIGHT_BLOCK, BLOCK_IN_USE_US);
	count_down(&hover->typing_us, elapsed_us,
		   frame->flags & (MKBD_FLAG_KEY_DOWN | MKBD_FLAG_KEY_UP), POISED_US);
	gather(hover, frame);
	/* Nothing changed while the device idled: this frame stands only for its own time. */
	hover->elapsed_us += min(elapsed_us, 2 * hover->sensor.period_us);
	if (hover->elapsed_us < LOOK_US &&
	    hover->frames[MKBD_LIGHT_SINGLE] + hover->frames[MKBD_LIGHT_BLOCK] < LOOK_FRAMES)
		return;
	look(hover);
	hover->elapsed_us = 0;
	memset(hover->frames, 0, sizeof(hover->frames));
}
