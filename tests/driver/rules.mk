# SPDX-License-Identifier: GPL-2.0
# What the driver's guest tests need: a misbehaving keyboard, two small models and a few moves.

DRIVER_KIT := $(BUILD)/driver
ROGUE_SOURCES := $(addprefix tests/driver/,rogue_main.c rogue.c redir.c)

.PHONY: driver-kit
driver-kit: $(addprefix $(DRIVER_KIT)/,rogue pester swipes.model other.model swipe.csv twice.csv \
	hover.csv held.csv stuck.csv)

# From an archive the linker takes only what is used, and each library less is a quicker start.
$(DRIVER_KIT)/library.a: $(LIBRARY_SOURCES:%.c=$(BUILD)/host/%.o)
	@mkdir -p $(@D)
	rm -f $@
	$(AR) qcs $@ $^

$(DRIVER_KIT)/rogue: $(ROGUE_SOURCES:%.c=$(BUILD)/host/%.o) $(DRIVER_KIT)/library.a
	$(CC) $(HOST_CFLAGS) $(LDFLAGS) -o $@ $^ $(HOST_LIBS) -lusbredirparser

$(DRIVER_KIT)/pester: $(BUILD)/host/tests/driver/pester.o $(DRIVER_KIT)/library.a
	$(CC) $(HOST_CFLAGS) $(LDFLAGS) -o $@ $^ $(HOST_LIBS)

-include $(wildcard $(BUILD)/host/tests/driver/*.d)

TURNS := 1 2 3 4 5 6 7 8 9 10
visit = empty 0.1; hands-on 0.2; $(1); rest 0.2;
lesson = $(foreach turn,$(TURNS),$(foreach move,$(1),$(call visit,$(move)))) hover 1

$(DRIVER_KIT)/swipes-lesson.csv: SCRIPT = $(call lesson,swipe-left:right swipe-right:right type)
$(DRIVER_KIT)/other-lesson.csv: SCRIPT = $(call lesson,swipe-up:left)
$(DRIVER_KIT)/swipe.csv: SCRIPT = $(call visit,swipe-left:right)
$(DRIVER_KIT)/twice.csv: SCRIPT = $(call visit,swipe-left:right; rest 0.5; swipe-left:right)
$(DRIVER_KIT)/hover.csv: SCRIPT = empty 0.1; hover 1; away 0.2
$(DRIVER_KIT)/held.csv: SCRIPT = $(call visit,victory hand=left hold=1.5)
$(DRIVER_KIT)/stuck.csv: SCRIPT = empty 0.3; stuck 5 &; away 3

$(DRIVER_KIT)/%.csv: $(BUILD)/motionkbd tests/driver/rules.mk
	@mkdir -p $(@D)
	rm -f $@
	$(BUILD)/motionkbd simulate --script '$(SCRIPT)' -o $@ >/dev/null

# These tests are not of accuracy, so the model has seen the moves that it must know.
$(DRIVER_KIT)/swipes.model: $(addprefix $(DRIVER_KIT)/,swipe.csv twice.csv hover.csv) \
	$(foreach turn,$(TURNS),$(DRIVER_KIT)/held.csv)
$(DRIVER_KIT)/other.model: METHOD = --method paper
$(DRIVER_KIT)/%.model: $(DRIVER_KIT)/%-lesson.csv
	$(BUILD)/motionkbd train $(METHOD) -o $@ $+ >/dev/null

.PHONY: soak coverage
soak: driver-kit
	@JOBS=$(JOBS) tests/driver/soak $(SOAK)

coverage: driver-kit test-controls $(BUILD)/slot-names
	@tests/driver/coverage
