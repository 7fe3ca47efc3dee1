/* A new SQLite file, filled a row at a time and written whole or not at all.
 *
 * The first failure is kept until hec_database_finish(), and makes the other calls do nothing. */
#pragma once

#include "table/table.h"

typedef struct HecDatabase HecDatabase;

/* @path and @inputs are as for hec_output_file_open(). @monitor may cancel it. */
HecDatabase *
hec_database_new (const char *path, const char *const *inputs, HecMonitor *monitor, GError **error);
void hec_database_free (HecDatabase *self);

/* Makes a table with the columns that CSV would have, and borrows @columns until the table ends. */
void hec_database_begin_table (HecDatabase *self,
                               const char *name,
                               const HecColumn *columns,
                               guint n_columns);

/* @cells has one for each of those @columns. Returns: %FALSE once anything has failed */
gboolean hec_database_add_row (HecDatabase *self, const HecCell *cells);

/* Indexes the table's ids and points in time. */
void hec_database_end_table (HecDatabase *self);

/* Does all three for @table. */
void hec_database_add_table (HecDatabase *self, const char *name, const HecTable *table);

gboolean hec_database_finish (HecDatabase *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecDatabase, hec_database_free)
