/* Chores on whole folders. */
#pragma once

/* The top level of the git work tree that holds the absolute `folder`, or null. */
char *fx_git_top_level(const char *folder);

/* Removes a folder and all in it, as far as it can, without following links or entering mounts. */
void fx_folder_remove(const char *folder);
