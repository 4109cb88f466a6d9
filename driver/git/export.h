/* Has git write files of a commit into a folder, as a checkout would: through its filters, such as
 * that of Git LFS, and with their line ends and modes. */
#ifndef DRIVER_GIT_EXPORT_H
#define DRIVER_GIT_EXPORT_H

#include "driver/git/tree.h"

typedef ARRAY(const Entry *) EntryList;

/* The entries are of one repository. A file that git cannot give is left out. */
bool export_files(const Tree *tree, const Repository *repository, const EntryList *entries,
                  const char *folder, Error *error);

#endif
