// SPDX-License-Identifier: GPL-2.0
#include <libevdev/libevdev.h>
#include <xkbcommon/xkbcommon.h>

#include "trainer/device/key_names.h"
#include "trainer/util/error.h"

#define NO_KEY "none"
#define XKB_CODE_OFFSET 8

/* NULL on a machine without XKB's data, where nothing has a use for keysyms either. */
static struct xkb_keymap *us_keymap(void)
{
	static const struct xkb_rule_names names = { .rules = "evdev", .layout = "us" };
	static struct xkb_keymap *keymap;
	static bool compiled;
	struct xkb_context *context;

	if (compiled)
		return keymap;
	compiled = true;
	context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
	if (context)
		keymap = xkb_keymap_new_from_names(context, &names, XKB_KEYMAP_COMPILE_NO_FLAGS);
	xkb_context_unref(context);
	return keymap;
}

const char *key_keysym(unsigned int code, char name[KEYSYM_NAME_SIZE])
{
	const xkb_keysym_t *keysyms;

	name[0] = '\0';
	if (us_keymap() && xkb_keymap_key_get_syms_by_level(us_keymap(), code + XKB_CODE_OFFSET, 0,
							    0, &keysyms) > 0)
		xkb_keysym_get_name(keysyms[0], name, KEYSYM_NAME_SIZE);
	return name;
}

const char *key_name(unsigned int code)
{
	return code == KEY_RESERVED			  ? NO_KEY :
	       libevdev_event_code_get_name(EV_KEY, code) ?:
							    "unnamed";
}

/* libevdev knows one name for each key. evtest shows these older ones. */
static int code_from_name(const char *name)
{
	static const struct {
		const char *name;
		int code;
	} aliases[] = {
		{ "KEY_BRIGHTNESS_ZERO", KEY_BRIGHTNESS_ZERO },
		{ "KEY_DASHBOARD", KEY_DASHBOARD },
		{ "KEY_DIRECTION", KEY_DIRECTION },
		{ "KEY_HANGUEL", KEY_HANGUEL },
		{ "KEY_SCREEN", KEY_SCREEN },
		{ "KEY_SCREENLOCK", KEY_SCREENLOCK },
		{ "KEY_WIMAX", KEY_WIMAX },
		{ "KEY_ZOOM", KEY_ZOOM },
	};

	for (size_t i = 0; i < ARRAY_SIZE(aliases); i++)
		if (!strcmp(name, aliases[i].name))
			return aliases[i].code;
	return libevdev_event_code_from_name(EV_KEY, name);
}

static int find_code(const char *text)
{
	g_autofree char *upper = g_ascii_strup(text, -1);
	g_autofree char *prefixed = g_strconcat("KEY_", upper, NULL);
	int code = max(code_from_name(upper), code_from_name(prefixed));
	char keysym[KEYSYM_NAME_SIZE];

	if (!g_ascii_strcasecmp(text, NO_KEY))
		return KEY_RESERVED;
	for (int other = 1; *text && code < 0 && other < KEY_MAX; other++)
		if (!g_ascii_strcasecmp(text, key_keysym(other, keysym)) &&
		    libevdev_event_code_get_name(EV_KEY, other))
			code = other;
	return code;
}

bool key_parse(const char *text, int *code, GError **error)
{
	*code = find_code(text);
	if (*code < 0 || *code >= KEY_MAX)
		return fail(
			error,
			"there is no key '%s'; 'motionkbd bind --keys' lists those that suit a desktop, and any name that evtest shows will do",
			text);
	if (mkbd_key_is_button(*code))
		return fail(
			error,
			"%s is a button, and would make the keyboard a mouse or a joystick; choose a key",
			key_name(*code));
	return true;
}

const char *key_danger(unsigned int code)
{
	switch (code) {
	case KEY_POWER:
	case KEY_POWER2:
	case KEY_RESTART:
		return "can switch the machine off";
	case KEY_SLEEP:
	case KEY_SUSPEND:
		return "puts the machine to sleep";
	case KEY_SYSRQ:
		return "can give commands to the kernel";
	case KEY_WLAN:
	case KEY_BLUETOOTH:
	case KEY_UWB:
	case KEY_WWAN:
	case KEY_RFKILL:
		return "switches radios off";
	default:
		return NULL;
	}
}
