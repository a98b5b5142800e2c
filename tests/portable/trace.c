// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: trace MODEL [controls] <FRAMES
 *
 * Sends frames through the firmware's portable part, the wire format and the core, and prints all
 * that the core says of each. A frame is its time in microseconds, lighting, flags and readings.
 * With "controls", each held posture takes steps, a held key pans, and the hands are tracked.
 */
#include <err.h>
#include <stdio.h>

#include "firmware/device.h"
#include "kmod/core/message.h"
#include "kmod/core/pipeline.h"

#define DEPTH 2
#define STEP (MKBD_PITCH / 2)

static void *allocate(size_t size)
{
	void *memory = malloc(size);

	if (!memory)
		err(1, "malloc");
	return memory;
}

static void must_pass(const char *fault)
{
	if (fault)
		errx(1, "%s", fault);
}

static struct mkbd_pipeline *load(const char *path, struct mkbd_model *model)
{
	void *bytes = allocate(MKBD_MODEL_MAX_SIZE);
	FILE *file = fopen(path, "rb");
	struct mkbd_pipeline *pipeline;

	if (!file)
		err(1, "%s", path);
	must_pass(mkbd_model_open(model, bytes, fread(bytes, 1, MKBD_MODEL_MAX_SIZE, file)));
	fclose(file);
	pipeline = mkbd_pipeline_init(allocate(mkbd_pipeline_size(&model->geometry)),
				      &model->geometry);
	mkbd_pipeline_set_recogniser(pipeline,
				     mkbd_recogniser_init(allocate(mkbd_recogniser_size(model)),
							  model));
	return pipeline;
}

static void set_controls(struct mkbd_pipeline *pipeline)
{
	struct mkbd_controls controls = { .count = MKBD_MAX_CONTROLS };

	for (u16 slot = 0; slot < controls.count; slot++)
		controls.list[slot] = (struct mkbd_control){
			.slot = slot,
			.side = MKBD_EITHER_SIDE,
			.step = slot == MKBD_ARMED_BY_KEY ? MKBD_PAN : STEP,
		};
	mkbd_pipeline_set_controls(pipeline, &controls);
}

/* Returns the sensor as the driver would learn it. */
static struct mkbd_geometry plug(struct fw_device *device, const struct mkbd_geometry *sensor)
{
	static const u8 configure[FW_SETUP_SIZE] = { 0x00, FW_USB_SET_CONFIGURATION, 1 };
	static const u8 open[FW_SETUP_SIZE] = { 0x41, MKBD_REQUEST_SET_STREAM, 1 };
	static const u8 get_info[FW_SETUP_SIZE] = { 0xc1, MKBD_REQUEST_GET_INFO, [6] = 64 };
	static u32 memory[FW_MEMORY_WORDS(MKBD_MAX_CELLS, DEPTH)];
	const struct fw_config config = { sensor->width, sensor->height, sensor->period_us,
					  .depth = DEPTH, .memory = memory };
	struct mkbd_geometry described;
	u8 data[FW_CONTROL_SIZE];

	if (!fw_device_init(device, &config) || fw_device_control(device, configure, data) ||
	    fw_device_control(device, open, data))
		errx(1, "the firmware refuses the sensor");
	must_pass(mkbd_info_parse(&described, data, fw_device_control(device, get_info, data)));
	return described;
}

static bool scan(struct fw_device *device, u32 cells)
{
	u16 readings[MKBD_MAX_CELLS];
	struct fw_frame frame = { .readings = readings };

	if (scanf("%u %hhu %hhu", &frame.time_us, &frame.light, &frame.flags) != 3)
		return false;
	for (u32 cell = 0; cell < cells; cell++)
		if (scanf("%hu", &readings[cell]) != 1)
			errx(1, "a frame is cut short");
	fw_device_put_recorded(device, &frame);
	return true;
}

static void print_digest(const u16 *values, u32 count)
{
	u32 digest = 0;

	while (count--)
		digest = digest * 65599 + *values++;
	printf(" %08x", digest);
}

static void print_control(const struct mkbd_control_output *output)
{
	printf(" %d %d %d %d", output->armed ? output->armed->slot : -1, output->step,
	       output->wheel[MKBD_X], output->wheel[MKBD_Y]);
}

static void print_tips(const struct mkbd_tracker *tracker)
{
	for (const struct mkbd_tip *tip = tracker->tips; tip < tracker->tips + MKBD_HANDS; tip++)
		printf(" %d %u %d %d %d %d", tip->seen, tip->cell, tip->fingers, tip->place[MKBD_X],
		       tip->place[MKBD_Y], tip->place[MKBD_Z]);
}

int main(int argc, char **argv)
{
	static u16 readings[MKBD_MAX_CELLS], binary[MKBD_MAX_CELLS], intensity[MKBD_MAX_CELLS];
	static u32 message[FW_MESSAGE_WORDS(MKBD_MAX_CELLS)];
	static struct mkbd_pipeline *pipeline;
	bool steering = argc == 3 && !strcmp(argv[2], "controls");
	struct mkbd_receiver receiver;
	struct mkbd_geometry sensor;
	struct mkbd_model model;
	struct fw_device device;

	if (argc != 2 && !steering)
		errx(1, "usage: trace MODEL [controls] <FRAMES");
	pipeline = load(argv[1], &model);
	if (steering)
		set_controls(pipeline);
	sensor = plug(&device, &model.geometry);
	mkbd_receiver_init(&receiver, &sensor, readings);

	while (scan(&device, receiver.cells)) {
		int length = fw_device_read(&device, FW_ENDPOINT_SENSOR, (u8 *)message,
					    sizeof(message));
		struct mkbd_result result;
		struct mkbd_frame frame;

		must_pass(mkbd_receive(&receiver, message, length, &frame));
		mkbd_pipeline_feed(pipeline, &frame, &result);
		mkbd_pipeline_histories(pipeline, binary, intensity);
		printf("%u %u %d", result.class, result.slot, result.hover);
		if (steering) {
			print_control(&result.control);
			print_tips(mkbd_pipeline_track(pipeline));
		}
		print_digest(mkbd_pipeline_signal(pipeline, frame.light), receiver.cells);
		print_digest(binary, receiver.cells);
		print_digest(intensity, receiver.cells);
		print_digest(mkbd_pipeline_posteriors(pipeline), model.class_count);
		putchar('\n');
	}
	return 0;
}
