// SPDX-License-Identifier: GPL-2.0
#include <libudev.h>
#include <stdio.h>
#include <unistd.h>

#include "trainer/device/device.h"
#include "trainer/util/error.h"

#define DRIVER_NAME "motionkbd"
#define SAFE_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-"

void device_free(struct device *device)
{
	g_free(device->name);
	g_free(device->serial);
	g_free(device->driver_dir);
	g_free(device);
}

static const char *attribute(struct udev_device *device, const char *name)
{
	return udev_device_get_sysattr_value(device, name) ?: "";
}

static unsigned int number(struct udev_device *device, const char *name, int base)
{
	return g_ascii_strtoull(attribute(device, name), NULL, base);
}

/* NULL unless @interface is a keyboard's sensor. Other products share the ID. */
static struct device *describe(struct udev_device *interface)
{
	struct udev_device *usb = udev_device_get_parent(interface);
	const char *path = udev_device_get_syspath(interface);
	struct device *device;

	if (!usb || number(usb, "idVendor", 16) != MKBD_USB_VENDOR ||
	    number(usb, "idProduct", 16) != MKBD_USB_PRODUCT ||
	    !strstr(attribute(usb, "product"), MKBD_USB_PRODUCT_NAME) ||
	    number(interface, "bInterfaceClass", 16) != MKBD_USB_CLASS ||
	    number(interface, "bInterfaceSubClass", 16) != MKBD_USB_SUBCLASS ||
	    number(interface, "bInterfaceProtocol", 16) != MKBD_USB_PROTOCOL_SENSOR)
		return NULL;
	device = g_new(struct device, 1);
	*device = (struct device){
		.name = g_strdup(udev_device_get_sysname(usb)),
		.serial = g_strcanon(g_strdup(attribute(usb, "serial")), SAFE_CHARACTERS, '_'),
		.bus = number(usb, "busnum", 10),
		.address = number(usb, "devnum", 10),
		.is_virtual = strstr(path, "/vhci_hcd."),
	};
	if (!g_strcmp0(udev_device_get_driver(interface), DRIVER_NAME))
		device->driver_dir = g_strdup(path);
	return device;
}

static int by_name(const void *a, const void *b)
{
	return strverscmp((*(struct device *const *)a)->name, (*(struct device *const *)b)->name);
}

static void free_element(void *device)
{
	device_free(device);
}

GPtrArray *devices_find(void)
{
	GPtrArray *devices = g_ptr_array_new_with_free_func(free_element);
	struct udev *udev = udev_new();
	struct udev_enumerate *search = udev_enumerate_new(udev);
	struct udev_list_entry *entry;

	udev_enumerate_add_match_subsystem(search, "usb");
	udev_enumerate_add_match_sysname(search, "*:*");
	udev_enumerate_scan_devices(search);
	udev_list_entry_foreach(entry, udev_enumerate_get_list_entry(search)) {
		struct udev_device *interface =
			udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
		struct device *device = interface ? describe(interface) : NULL;

		if (device)
			g_ptr_array_add(devices, device);
		udev_device_unref(interface);
	}
	udev_enumerate_unref(search);
	udev_unref(udev);
	g_ptr_array_sort(devices, by_name);
	return devices;
}

static bool answers_to(const struct device *device, const char *wanted)
{
	g_autofree char *name = g_strndup(wanted, strcspn(wanted, ":"));

	return !strcmp(device->name, name) || !strcmp(device->serial, wanted);
}

static char *list_names(const GPtrArray *devices)
{
	GString *names = g_string_new(NULL);

	for (unsigned int i = 0; i < devices->len; i++)
		g_string_append_printf(names, "%s%s", i ? ", " : "",
				       ((struct device *)devices->pdata[i])->name);
	return g_string_free(names, false);
}

static bool ask(const GPtrArray *devices, struct device **chosen, GError **error)
{
	g_autofree char *names = list_names(devices);
	char answer[32];
	u64 choice;

	if (!isatty(STDIN_FILENO))
		return fail(error, "there are %u keyboards (%s); say which with --device",
			    devices->len, names);
	for (unsigned int i = 0; i < devices->len; i++) {
		const struct device *device = devices->pdata[i];

		g_printerr("  %u) %s, serial number %s\n", i + 1, device->name, device->serial);
	}
	do {
		g_printerr("Which keyboard? [1-%u] ", devices->len);
		if (!fgets(answer, sizeof(answer), stdin))
			return fail(error, "no keyboard was chosen; say which with --device");
	} while (!g_ascii_string_to_unsigned(g_strstrip(answer), 10, 1, devices->len, &choice,
					     NULL));
	*chosen = devices->pdata[choice - 1];
	return true;
}

struct device *devices_pick(GPtrArray *devices, const char *wanted, GError **error)
{
	g_autoptr(GPtrArray) matches = g_ptr_array_new();
	g_autofree char *names = list_names(devices);
	struct device *chosen = NULL;

	for (unsigned int i = 0; i < devices->len; i++)
		if (!wanted || answers_to(devices->pdata[i], wanted))
			g_ptr_array_add(matches, devices->pdata[i]);
	if (!devices->len)
		(void)fail(
			error,
			"no keyboard is plugged in; plug one in, or run 'sudo motionkbd virtual'");
	else if (!matches->len)
		(void)fail(error, "no keyboard is called '%s'; plugged in: %s", wanted, names);
	else if (matches->len == 1)
		chosen = matches->pdata[0];
	else
		ask(matches, &chosen, error);
	return chosen;
}

struct device *device_choose(const char *wanted, GError **error)
{
	g_autoptr(GPtrArray) devices = devices_find();
	unsigned int index;

	if (!g_ptr_array_find(devices, devices_pick(devices, wanted, error), &index))
		return NULL;
	return g_ptr_array_steal_index(devices, index);
}
