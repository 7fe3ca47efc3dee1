/* With -Db_pch=true this is compiled once for each library, which halves the time of a build. */
#include <gio/gio.h>
