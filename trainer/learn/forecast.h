/* SPDX-License-Identifier: GPL-2.0 */
/* Tells the user what to expect of a model, and what would make it better. */
#ifndef LEARN_FORECAST_H
#define LEARN_FORECAST_H

#include <stdio.h>

#include "trainer/learn/method.h"

/* Before learning: what is scarce, and what the recordings do to @base, which may be NULL. */
void forecast_advise(const struct draft *draft, const struct mkbd_model *base,
		     const struct training *training, FILE *out);
/* After it: each gesture's key and accuracy to @out; those unseen or too alike to @warnings. */
void forecast_print(const struct draft *draft, const struct training *training, FILE *out,
		    FILE *warnings);

#endif
