# SPDX-License-Identifier: GPL-2.0
# What the guest's tests of teaching play and load. Emulated, making these would take minutes.

TEACHING := $(BUILD)/teaching

.PHONY: teaching-session
teaching-session: $(TEACHING)/session.csv $(TEACHING)/session.model $(BUILD)/driver/pester

$(TEACHING)/session.csv: $(BUILD)/motionkbd
	@mkdir -p $(@D)
	$< simulate -o $@ --script 'empty 1; rest 3; $(foreach n,1 2 3,maximize; rest 2;) rest 1'

$(TEACHING)/session.model: $(TEACHING)/session.csv
	$(BUILD)/motionkbd train --method paper -o $@ $< >/dev/null 2>&1

.PHONY: teaching-hooks
teaching-hooks: $(TEACHING)/hooks-shown.csv $(TEACHING)/hooks-unseen.csv $(TEACHING)/my.model

# A gesture that no model knows: stroke-d in a mirror.
HOOKS_SCRIPT = empty 1; rest 3; $(foreach n,$(shell seq 10),stroke-d; rest 2;) rest 2; \
	empty 1; type 3; $(foreach n,1 2 3,stroke-d; type 2;) swipe-left:right; rest 1

$(TEACHING)/hooks.csv: $(BUILD)/motionkbd tests/teaching/mirror.awk
	@mkdir -p $(@D)
	$< simulate --seed 5 --script '$(HOOKS_SCRIPT)' -o $@.plain
	awk -f tests/teaching/mirror.awk $@.plain >$@
	rm $@.plain

# The second run of `empty` rows parts the lesson from the same person's later work.
PART_AT_EMPTY = awk -F, '$$3 == "empty" && before == "none" { later = 1 } \
	{ before = $$3 } NR == 1 || later == $(1)' $< >$@

$(TEACHING)/hooks-shown.csv: $(TEACHING)/hooks.csv
	$(call PART_AT_EMPTY,0)

$(TEACHING)/hooks-unseen.csv: $(TEACHING)/hooks.csv
	$(call PART_AT_EMPTY,1)

$(TEACHING)/hook.csv.gz: $(TEACHING)/hooks-shown.csv
	$(BUILD)/motionkbd record --force --from $< -o $@ hook >/dev/null

$(TEACHING)/my.model: $(TEACHING)/hook.csv.gz $(BUILD)/default.model
	$(BUILD)/motionkbd train --base default -o $@ $<
