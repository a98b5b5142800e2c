/* SPDX-License-Identifier: GPL-2.0 */
/* Living under a cap on memory, such as "ulimit -v" sets. */
#ifndef UTIL_MEMORY_H
#define UTIL_MEMORY_H

/* Makes a failed allocation end the command with a message, not with a core dump. */
void memory_explain_shortage(void);

#endif
