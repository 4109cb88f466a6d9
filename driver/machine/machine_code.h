/* What the commands do with cubins and listings. */
#ifndef DRIVER_MACHINE_MACHINE_CODE_H
#define DRIVER_MACHINE_MACHINE_CODE_H

#include "analyze/canon/listing.h"
#include "analyze/compare/comparison.h"

/* Two inputs, of which one may be NULL, by their machine code alone. */
bool compare_machine_code(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                          Comparison *comparison, Error *error);

/* Whether two inputs, of which one may be NULL, differ in cubins that have no PTX beside them; or
 * with `counts_all`, in any. */
bool differ_in_cubins(const Input *const inputs[SIDES], const Request *request, bool counts_all);

/* Lists a file in which they do: as changed if --sass has read them, and otherwise as unread. */
void list_unexplained_cubins(Arena *arena, const Comparison *part, const char *path,
                             Comparison *total);

/* Whether both have cubins beside their PTX. Those are what runs, so --sass takes them. */
bool ship_cubins(const Input *const inputs[SIDES]);

/* For --sass: from the cubins that two inputs hold, or from those that ptxas made of two modules.
 */
bool add_shipped_sass(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                      Comparison *comparison, Error *error);
bool add_assembled_sass(Arena *arena, const Analysis *const sides[SIDES], const Request *request,
                        Comparison *comparison, Error *error);

bool profile_machine_code(Arena *arena, const Input *input, const Request *request,
                          SassProfile *profile, Error *error);
bool list_machine_code(Arena *arena, const Input *input, const Request *request, Listing *listing,
                       Strings *notes, Error *error);

/* Fails with the reason why no function of `subject` is left. */
bool select_nothing(Arena *arena, const char *subject, const Request *request, Error *error);

#endif
