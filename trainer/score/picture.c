// SPDX-License-Identifier: GPL-2.0
/* The confusion matrix as a picture. Each cell is shaded by its share of the row. */
#include <cairo.h>

#include "trainer/score/report.h"
#include "trainer/util/error.h"
#include "trainer/util/output.h"

#define CELL 32
#define MARGIN 12
#define FONT_SIZE 12
/* Longer names run off the edge. */
#define NAME_MAX_PIXELS 400
/* A single mistake among hundreds must still show. */
#define FAINTEST 0.15

static const double right_colour[] = { 0.10, 0.35, 0.65 }, wrong_colour[] = { 0.80, 0.30, 0.05 };

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Fontconfig keeps its configuration until exit, behind offsets that the leak check cannot follow. */
const char *__lsan_default_suppressions(void)
{
	return "leak:libfontconfig";
}
#endif

static cairo_t *new_canvas(int side)
{
	cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, side, side);
	cairo_t *canvas = cairo_create(surface);

	cairo_surface_destroy(surface);
	cairo_select_font_face(canvas, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
			       CAIRO_FONT_WEIGHT_NORMAL);
	cairo_set_font_size(canvas, FONT_SIZE);
	cairo_set_source_rgb(canvas, 1, 1, 1);
	cairo_paint(canvas);
	return canvas;
}

/* One of Unicode's noncharacters would make Cairo give up the whole picture. */
static char *drawable(const char *text)
{
	GString *shown = g_string_new(NULL);

	for (; *text; text = g_utf8_next_char(text)) {
		gunichar character = g_utf8_get_char(text);
		bool barred = (character & 0xfffe) == 0xfffe ||
			      (character >= 0xfdd0 && character <= 0xfdef);

		g_string_append_unichar(shown, barred ? '?' : character);
	}
	return g_string_free(shown, false);
}

static double width_of(cairo_t *canvas, const char *text)
{
	g_autofree char *shown = drawable(text);
	cairo_text_extents_t extents;

	cairo_text_extents(canvas, shown, &extents);
	return extents.x_advance;
}

static int room_for_names(const struct summary *summary)
{
	cairo_t *canvas = new_canvas(1);
	double widest = 0;

	for (unsigned int i = 0; i < summary->count; i++)
		widest = fmax(widest, width_of(canvas, summary->names[i]));
	cairo_destroy(canvas);
	return fmin(widest, NAME_MAX_PIXELS) + 3 * MARGIN + FONT_SIZE;
}

/* @anchor is the share of the text that lies before (@x, @y). */
static void draw_text(cairo_t *canvas, const char *text, double x, double y, double anchor,
		      bool upright)
{
	g_autofree char *shown = drawable(text);

	cairo_save(canvas);
	cairo_translate(canvas, x, y);
	cairo_rotate(canvas, upright ? -M_PI_2 : 0);
	cairo_move_to(canvas, -anchor * width_of(canvas, text), FONT_SIZE / 3.0);
	cairo_show_text(canvas, shown);
	cairo_restore(canvas);
}

static void draw_row(cairo_t *canvas, const struct summary *summary, unsigned int truth)
{
	const u64 *times = &summary->confusion[truth * summary->count];
	double sum = 0;

	for (unsigned int j = 0; j < summary->count; j++)
		sum += times[j];
	for (unsigned int j = 0; j < summary->count; j++) {
		double shade = times[j] ? FAINTEST + (1 - FAINTEST) * times[j] / sum : 0;
		const double *colour = j == truth ? right_colour : wrong_colour;
		g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, times[j]);
		double ink = shade > 0.6;

		cairo_rectangle(canvas, j * CELL, truth * CELL, CELL - 1, CELL - 1);
		if (times[j])
			cairo_set_source_rgba(canvas, colour[0], colour[1], colour[2], shade);
		else
			cairo_set_source_rgb(canvas, 0.96, 0.96, 0.96);
		cairo_fill(canvas);
		cairo_set_source_rgb(canvas, ink, ink, ink);
		if (times[j])
			draw_text(canvas, text, (j + 0.5) * CELL, (truth + 0.5) * CELL, 0.5, false);
	}
}

static void draw_matrix(cairo_t *canvas, const struct summary *summary, int names)
{
	double middle = summary->count * CELL / 2.0, edge = MARGIN + FONT_SIZE / 2.0 - names;

	cairo_translate(canvas, names, names);
	cairo_set_source_rgb(canvas, 0.4, 0.4, 0.4);
	draw_text(canvas, "reported", middle, edge, 0.5, false);
	draw_text(canvas, "done", edge, middle, 0.5, true);
	for (unsigned int i = 0; i < summary->count; i++) {
		cairo_set_source_rgb(canvas, 0, 0, 0);
		draw_text(canvas, summary->names[i], -MARGIN / 2.0, (i + 0.5) * CELL, 1, false);
		draw_text(canvas, summary->names[i], (i + 0.5) * CELL, -MARGIN / 2.0, 0, true);
		draw_row(canvas, summary, i);
	}
}

static cairo_status_t append_bytes(void *png, const unsigned char *bytes, unsigned int length)
{
	g_byte_array_append(png, bytes, length);
	return CAIRO_STATUS_SUCCESS;
}

bool report_draw(const struct summary *summary, const char *path, GError **error)
{
	g_autoptr(GByteArray) png = g_byte_array_new();
	int names = room_for_names(summary);
	cairo_t *canvas = new_canvas(names + summary->count * CELL + MARGIN);
	cairo_status_t status;

	draw_matrix(canvas, summary, names);
	status = cairo_status(canvas) ?:
			 cairo_surface_write_to_png_stream(cairo_get_target(canvas), append_bytes,
							   png);
	cairo_destroy(canvas);
	if (status)
		return fail(error, "cannot draw %s: %s", path, cairo_status_to_string(status));
	return output_write(path, png->data, png->len, 0666, error);
}
