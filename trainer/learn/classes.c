// SPDX-License-Identifier: GPL-2.0
#include "trainer/learn/classes.h"
#include "trainer/util/error.h"
#include "trainer/util/gestures.h"

unsigned int classes_find(const struct classes *classes, const char *label)
{
	size_t length;

	gesture_hand(label, &length);
	for (unsigned int i = 1; i < classes->count; i++)
		if (!strncmp(classes->table[i].name, label, length) &&
		    !classes->table[i].name[length])
			return i;
	return 0;
}

static int by_label(const void *a, const void *b)
{
	return strcmp((*(struct clip *const *)a)->label, (*(struct clip *const *)b)->label);
}

static int by_length(const void *a, const void *b)
{
	const struct clip *first = *(struct clip *const *)a, *second = *(struct clip *const *)b;

	return (int)(first->end - first->first) - (int)(second->end - second->first);
}

bool classes_admit(struct classes *classes, const char *label, GError **error)
{
	char *name = classes->table[classes->count].name;
	size_t length;

	if (classes_find(classes, label))
		return true;
	gesture_hand(label, &length);
	if (classes->count == MKBD_MAX_CLASSES)
		return fail(error,
			    "there are more than %d gestures, and a model has no slot for '%s'",
			    MKBD_SLOTS, label);
	if (!length || length >= MKBD_NAME_SIZE)
		return fail(error, "the label '%s' needs a name of 1 to %d bytes", label,
			    MKBD_NAME_SIZE - 1);
	memcpy(name, label, length);
	if (!strcmp(name, LABEL_NONE) || !strcmp(name, LABEL_EMPTY))
		return fail(error, "the label '%s' gives a hand to what is no gesture", label);
	classes->count++;
	return true;
}

static u8 builtin_slot(const char *class, const char *ending)
{
	g_autofree char *name = g_strconcat(class, ending, NULL);

	for (u8 slot = 1; slot <= BUILTIN_GESTURES; slot++)
		if (!strcmp(builtin_gestures[slot - 1], name))
			return slot;
	return 0;
}

/* The users' own slots come first; those of absent built-in gestures serve when they run out. */
static u8 free_slot(u64 taken)
{
	for (unsigned int i = 0; i < MKBD_SLOTS; i++) {
		unsigned int index = i < MKBD_SLOTS - BUILTIN_GESTURES ? BUILTIN_GESTURES + i :
									 MKBD_SLOTS - 1 - i;

		if (!(taken & BIT_ULL(index)))
			return index + 1;
	}
	return 0;
}

static bool give_slots(struct classes *classes, const bool *per_hand, GError **error)
{
	u64 taken = 0;

	for (int round = 0; round < 3; round++) {
		for (unsigned int i = 1; i < classes->count; i++) {
			struct mkbd_class *class = &classes->table[i];

			for (int hand = 0; hand < MKBD_HANDS; hand++) {
				u8 slot = class->slot[hand];

				/* Slots that are kept, then built-in ones, then any. */
				if (!slot && round && hand && !per_hand[i]) {
					slot = class->slot[MKBD_HAND_LEFT];
				} else if (!slot && round == 1) {
					slot = builtin_slot(class->name,
							    per_hand[i] ? hand_endings[hand] : "");
					slot = slot && taken & BIT_ULL(slot - 1) ? 0 : slot;
				} else if (!slot && round == 2) {
					slot = free_slot(taken);
					if (!slot)
						return fail(
							error,
							"no slot is left for '%s': a model has %d, and a per-hand gesture takes two",
							class->name, MKBD_SLOTS);
				}
				class->slot[hand] = slot;
				taken |= slot ? BIT_ULL(slot - 1) : 0;
			}
		}
	}
	return true;
}

bool classes_gather(struct classes *classes, const struct dataset *dataset,
		    const struct mkbd_model *base, GError **error)
{
	g_autoptr(GPtrArray) clips = dataset_clips(dataset);
	g_autoptr(GPtrArray) gestures = g_ptr_array_new();
	bool per_hand[MKBD_MAX_CLASSES] = { 0 };
	const struct clip *median;

	*classes = (struct classes){ .count = 1, .table = { { .name = LABEL_NONE } } };
	if (base) {
		classes->count = base->class_count;
		memcpy(classes->table, base->classes, base->class_count * sizeof(*base->classes));
	}
	for (unsigned int i = 0; i < clips->len; i++) {
		struct clip *clip = clips->pdata[i];

		if (clip->held_out)
			continue;
		if (clip_is_gesture(clip))
			g_ptr_array_add(gestures, clip);
		else if (!strcmp(clip->label, LABEL_NONE))
			classes->none_grains += clip->end - clip->first;
	}
	/* A base can still learn what to ignore. */
	if (!gestures->len && base && classes->none_grains)
		return true;
	if (!gestures->len)
		return fail(error, "there is no gesture to learn: every label is '%s' or '%s'",
			    LABEL_NONE, LABEL_EMPTY);
	g_ptr_array_sort(gestures, by_label);
	for (unsigned int i = 0; i < gestures->len; i++) {
		const char *label = ((struct clip *)gestures->pdata[i])->label;
		unsigned int class;
		size_t length;

		if (!classes_admit(classes, label, error))
			return false;
		class = classes_find(classes, label);
		per_hand[class] |= gesture_hand(label, &length) >= 0;
		if (per_hand[class] && base && class < base->class_count &&
		    !class_is_per_hand(&classes->table[class]))
			return fail(
				error,
				"the label '%s' names a hand, but the base takes that gesture from either",
				label);
		classes->examples[class]++;
	}
	g_ptr_array_sort(gestures, by_length);
	median = gestures->pdata[gestures->len / 2];
	classes->typical_grains = max(median->end - median->first, 1U);
	return give_slots(classes, per_hand, error);
}
