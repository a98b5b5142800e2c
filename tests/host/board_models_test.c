// SPDX-License-Identifier: GPL-2.0
/* The board's models are strict: each misuse here, done in the firmware's place, is caught. */
#include "tests/board/bench.h"

/* The firmware's names for the registers, as their addresses. */
#include "firmware/lpc1768/registers.h"
#include "tests/host/cases.h"
#undef REGISTER
#define REGISTER(address) (address)

/* In place of an address */
#define READ 1
#define WAIT_US 2

#define COMMAND(code) USB_DEV_INT_CLR, U32_MAX, USB_CMD_CODE, USB_PHASE_COMMAND(code), WAIT_US, 1
#define FEED_PLL PLL0FEED, FEED_FIRST, PLL0FEED, FEED_SECOND
#define SELECT_ADC(row) GPIO_CLR(ADC_SELECT_PORT), ADC_SELECT_PIN(row)
#define SENSOR_ON GPIO_CLR(LED_PORT), SENSOR_POWER_PIN, WAIT_US, 6000
#define LIGHT(row, column) GPIO_CLR(LED_PORT), LED_ROW_PIN(row) | LED_COLUMN_PIN(column)

/* Steps are pairs of an address and a value. They start at power-on, or once enumerated. */
static const struct misuse_case {
	const char *name; /* is part of the complaint */
	bool enumerated;
	u32 steps[24];
} misuse_cases[] = {
	{ "no peripheral", false, { READ, 0x40010000 } },
	{ "unknown system control register", false, { 0x400fc1c8, 0 } },
	{ "SSP0 has no power", false, { SSP0_CR0, 0 } },
	{ "does not run", false, { SCS, SCS_CRYSTAL_ON, CLKSRCSEL, 1 } },
	{ "broken feed", false, { PLL0FEED, FEED_FIRST, READ, PCONP, PLL0FEED, FEED_SECOND } },
	{ "out of its range", false, { PLL0CFG, 11, PLL0CON, 1, FEED_PLL } },
	{ "before it has locked", false, { PLL0CFG, 35, CCLKCFG, 3, PLL0CON, 3, FEED_PLL } },
	{ "would not reset", false, { WDFEED, FEED_FIRST, WDFEED, FEED_SECOND } },
	{ "while it is on", false, { GPIO_DIR(LED_PORT), LED_PINS } },
	{ "is no output", false, { GPIO_DIR(KEY_COLUMN_PORT), KEY_COLUMN_PINS } },
	{ "could break this feed", true, { WDFEED, FEED_FIRST } },
	{ "flash wait states", true, { FLASHCFG, 0x303a } },
	{ "above 100 MHz", true, { CCLKCFG, 1 } },
	{ "PCLKSEL", true, { PCLKSEL0, 0 } },
	{ "last match was served",
	  true,
	  { TIMER_TCR(0), TIMER_TCR_RUN, WAIT_US, 60, READ, PCONP } },
	{ "two ADCs", true, { SELECT_ADC(0), SELECT_ADC(1) } },
	{ "no ADC is selected", true, { SSP0_DR, 0x1800 } },
	{ "unknown ADC command", true, { SELECT_ADC(0), SSP0_DR, 0x2800 } },
	{ "above 20 MHz", true, { SSP0_CPSR, 4, SELECT_ADC(0), SSP0_DR, 0x1800 } },
	{ "mode 0", true, { SSP0_CR0, 0x8f, SELECT_ADC(0), SSP0_DR, 0x1800 } },
	{ "before a word has arrived", true, { SELECT_ADC(0), SSP0_DR, 0x1800, READ, SSP0_DR } },
	{ "before its 16 clocks",
	  true,
	  { SELECT_ADC(0), SSP0_DR, 0x1800, GPIO_SET(ADC_SELECT_PORT), ADC_SELECT_PINS } },
	{ "before the amplifiers", true, { GPIO_CLR(LED_PORT), SENSOR_POWER_PIN, LIGHT(0, 0) } },
	{ "wrong LEDs", true, { SENSOR_ON, LIGHT(0, 1) } },
	{ "too long",
	  true,
	  { SENSOR_ON, LIGHT(0, 0), WAIT_US, 200, GPIO_SET(LED_PORT), LED_PINS } },
	{ "before it has settled", true, { SENSOR_ON, LIGHT(0, 0), WAIT_US, 5, SELECT_ADC(0) } },
	{ "another cell's light", true, { SENSOR_ON, LIGHT(0, 0), WAIT_US, 24, SELECT_ADC(1) } },
	{ "sensor still on", true, { SENSOR_ON, AIRCR, AIRCR_RESET } },
	{ "two rows of keys", true, { GPIO_CLR(KEY_ROW_PORT), 3 } },
	{ "48 MHz", true, { USBCLKCFG, 4, READ, USB_DEV_INT_ST } },
	{ "out of order", true, { COMMAND(SIE_CONFIGURE), COMMAND(SIE_SELECT(0)) } },
	{ "engine is busy", true, { USB_EP_INT_CLR, 1, USB_CTRL, 0 } },
	{ "too early", true, { USB_EP_INT_CLR, 1, READ, USB_CMD_DATA } },
	{ "not realised", true, { USB_CTRL, USB_CTRL_WRITE(7) } },
	{ "while it is empty", true, { USB_CTRL, USB_CTRL_READ(0) } },
	{ "not ready for 65", true, { USB_CTRL, USB_CTRL_WRITE(3), USB_TX_PLEN, 65 } },
	{ "no written packet", true, { COMMAND(SIE_SELECT(3)), COMMAND(SIE_VALIDATE_BUFFER) } },
	{ "which is full",
	  true,
	  { USB_CTRL, USB_CTRL_WRITE(3), USB_TX_PLEN, 1, USB_TX_DATA, 0, COMMAND(SIE_SELECT(3)),
	    COMMAND(SIE_VALIDATE_BUFFER), USB_CTRL, USB_CTRL_WRITE(3) } },
};

static void expect_complaint(struct board *board, const char *words)
{
	g_assert_nonnull(board->violation);
	if (!strstr(board->violation, words))
		g_test_fail_printf("the complaint is: %s", board->violation);
	g_clear_pointer(&board->violation, g_free);
	board->nvic.overruns = 0;
}

static void test_misuse(const void *data)
{
	const struct misuse_case *c = data;
	g_autoptr(Bench) bench = c->enumerated ? bench_new() : bench_unplugged(KEYBOARD_IMAGE);
	struct board *board = bench->board;

	while (c->enumerated && !board->cpu.asleep)
		board_run(board, MICROSECONDS(10));
	for (const u32 *step = c->steps; step < c->steps + ARRAY_SIZE(c->steps) && *step;
	     step += 2) {
		if (step[0] == READ)
			board_read(board, step[1]);
		else if (step[0] == WAIT_US)
			board->now += MICROSECONDS(step[1]);
		else
			board_write(board, step[0], step[1]);
	}
	expect_complaint(board, c->name);
}

static const struct image_case {
	const char *name;
	u32 address, word;
} image_cases[] = {
	{ "checksum", 0x1c, 0 },
	{ "protection", 0x2fc, 0x43218765 },
};

static void test_bad_image(const void *data)
{
	const struct image_case *c = data;
	g_autoptr(Bench) bench = bench_unplugged(KEYBOARD_IMAGE);

	memcpy(bench->board->cpu.flash + c->address, &c->word, sizeof(c->word));
	rom_check_image(bench->board);
	expect_complaint(bench->board, c->name);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/models/misuse", misuse_cases, test_misuse);
	ADD_CASES("/models/image", image_cases, test_bad_image);
	return g_test_run();
}
