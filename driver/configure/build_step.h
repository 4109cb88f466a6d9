/* Runs a build tool in the copies of the two sides. */
#ifndef DRIVER_CONFIGURE_BUILD_STEP_H
#define DRIVER_CONFIGURE_BUILD_STEP_H

#include "driver/configure/configure.h"

/* Returns NULL, or the reason for a failure and the end of what the tool said. */
const char *run_build_step(Arena *arena, const Configuration *c, int side, const Strings *command);

/* Side by side. Sets the configuration's failures. */
void run_on_both_sides(Configuration *c, const Strings commands[SIDES]);

/* An option's value, with the paths into the checkout leading into the copy, if that has them. */
const char *for_side(const Configuration *c, int side, const char *value);

Strings list_of_words(Arena *arena, const char *const *words);
#define WORDS(arena, ...) list_of_words(arena, (const char *const[]){__VA_ARGS__, NULL})

#endif
