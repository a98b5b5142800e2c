// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdio.h>

#include "trainer/util/error.h"
#include "trainer/util/model_file.h"
#include "trainer/util/output.h"

struct held_model {
	struct mkbd_model model;
	struct mkbd_class classes[MKBD_MAX_CLASSES];
	u64 bytes[];
};

/* The driver takes names that are not UTF-8. Terminals, JSON and settings files do not. */
static void mend_names(struct held_model *held)
{
	struct mkbd_model *model = &held->model;
	const char *fault;

	model->classes = memcpy(held->classes, model->classes,
				model->class_count * sizeof(*model->classes));
	for (unsigned int i = 0; i < model->class_count; i++) {
		char *name = held->classes[i].name;

		while (!g_utf8_validate(name, -1, &fault))
			name[fault - name] = '?';
	}
}

struct mkbd_model *model_from_bytes(const void *bytes, size_t length, GError **error)
{
	struct held_model *held = g_malloc(sizeof(*held) + length);
	struct mkbd_model model;
	const char *fault = mkbd_model_open(&model, memcpy(held->bytes, bytes, length), length);

	if (fault) {
		(void)fail(error, "%s", fault);
		g_free(held);
		return NULL;
	}
	held->model = model;
	mend_names(held);
	return &held->model;
}

struct mkbd_model *model_read(const char *path, GError **error)
{
	g_autofree char *name = g_filename_display_name(path);
	/* One byte more than the largest model, to notice a file that goes on. */
	u8 *bytes = g_malloc(MKBD_MODEL_MAX_SIZE + 1);
	struct mkbd_model *model = NULL;
	FILE *file = fopen(path, "rbe");
	size_t length = file ? fread(bytes, 1, MKBD_MODEL_MAX_SIZE + 1, file) : 0;

	if (!file || ferror(file))
		(void)fail(error, "%s", g_strerror(errno));
	else
		model = model_from_bytes(bytes, length, error);
	if (file)
		fclose(file);
	g_free(bytes);
	if (!model)
		g_prefix_error(error, "%s: ", name);
	return model;
}

bool model_write(const struct mkbd_model *model, const char *path, GError **error)
{
	return output_write(path, model->bytes, model->length, 0644, error);
}

void model_free(struct mkbd_model *model)
{
	g_free(model);
}

struct mkbd_pipeline *pipeline_new(const struct mkbd_geometry *sensor,
				   const struct mkbd_model *model, GError **error)
{
	const char *fault = model ? mkbd_model_check_sensor(model, sensor) : NULL;
	size_t size = mkbd_pipeline_size(sensor);
	struct mkbd_pipeline *pipeline;
	u8 *memory;

	if (fault) {
		(void)fail(error,
			   "%s: it knows %ux%u cells at %.0f Hz, and these are %ux%u at %.0f Hz",
			   fault, model->geometry.width, model->geometry.height,
			   1e6 / model->geometry.period_us, sensor->width, sensor->height,
			   1e6 / sensor->period_us);
		return NULL;
	}
	memory = g_malloc(size + (model ? mkbd_recogniser_size(model) : 0));
	pipeline = mkbd_pipeline_init(memory, sensor);
	if (model)
		mkbd_pipeline_set_recogniser(pipeline, mkbd_recogniser_init(memory + size, model));
	return pipeline;
}
