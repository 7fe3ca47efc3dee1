/* The process and its capabilities, which every log describes afresh. */
#include "writer/emit.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum
{
  CAPSET_CUSTOM = 1,
  CAPSET_OF_PROCESS = 2,
  CAPSET_OF_CLOCK = 3
};

static bool
is_automatic (const HecscopeWriter *self)
{
  return !(self->flags & HECSCOPE_NO_AUTOMATIC_EVENTS);
}

/* Joins @n strings, each with its NUL, into *@joined, for a payload that begins with a capset. */
static int
join_strings (char *const *strings, size_t n, char **joined, size_t *joined_size)
{
  size_t size = 0;
  for (size_t i = 0; i < n; i++)
    size += string_part (strings[i]).size;
  if (size > MAX_PAYLOAD - sizeof (uint32_t))
    return EMSGSIZE;

  char *out = realloc (*joined, size + 1);
  if (out == NULL)
    return ENOMEM;

  *joined = out;
  *joined_size = size;
  for (size_t i = 0; i < n; i++)
    out = stpcpy (out, or_empty (strings[i])) + 1;
  return 0;
}

int
hecscope_writer_set_arguments (HecscopeWriter *writer, int argc, char *const *argv)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;
  if (argc < 0 || (argc > 0 && argv == NULL))
    return EINVAL;

  return join_strings (argv, (size_t) argc, &writer->arguments, &writer->arguments_size);
}

int
hecscope_writer_set_identifier (HecscopeWriter *writer, const char *identifier)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;

  size_t size;
  return join_strings ((char *const *) &identifier, 1, &writer->identifier, &size);
}

void
hecscope_environment (HecscopeWriter *writer, char *const *variables)
{
  if (!is_recording (global_of (writer)))
    return;

  size_t n = 0;
  while (variables != NULL && variables[n] != NULL)
    n++;

  char *joined = NULL;
  size_t size = 0;
  int error = join_strings (variables, n, &joined, &size);
  if (error == 0)
    EMIT_PARTS (&writer->global, ID_ENVIRONMENT, FIELDS (U32 (PROCESS_CAPSET)), { joined, size });
  else
    hec_writer_drop (writer, error);
  free (joined);
}

static void
announce_cap (HecscopeCap *cap)
{
  if (is_automatic (cap->writer))
    {
      EMIT (&cap->writer->global, ID_CAP_CREATE, U16 (cap->number));
      hecscope_capset_assign (cap, PROCESS_CAPSET);
      hecscope_capset_assign (cap, CLOCK_CAPSET);
      if (cap->disabled)
        hecscope_cap_set_enabled (cap, false);
    }
}

static void
announce_process (HecscopeCap *global)
{
  pid_t pid = getpid ();
  pid_t parent = getppid ();
  EMIT (global, ID_PID, U32 (PROCESS_CAPSET), U32 (pid));
  EMIT (global, ID_PARENT_PID, U32 (PROCESS_CAPSET), U32 (parent));

  struct timespec now;
  clock_gettime (CLOCK_REALTIME, &now);
  EMIT (global, ID_WALL_CLOCK, U32 (CLOCK_CAPSET), U64 (now.tv_sec), U32 (now.tv_nsec));
}

void
hec_writer_emit_prologue (HecscopeWriter *self)
{
  HecscopeCap *global = &self->global;
  Part process = FIELDS (U32 (PROCESS_CAPSET));

  if (is_automatic (self))
    {
      EMIT (global, ID_CAPSET_CREATE, U32 (PROCESS_CAPSET), U16 (CAPSET_OF_PROCESS));
      EMIT (global, ID_CAPSET_CREATE, U32 (CLOCK_CAPSET), U16 (CAPSET_OF_CLOCK));
    }

  if (self->identifier != NULL)
    EMIT_PARTS (global, ID_IDENTIFIER, process, text_part (self->identifier));
  else if (is_automatic (self))
    EMIT_PARTS (global, ID_IDENTIFIER, process, text_part ("hecscope-writer-" WRITER_VERSION));

  if (self->arguments != NULL)
    EMIT_PARTS (global, ID_ARGUMENTS, process, { self->arguments, self->arguments_size });
  else if (!(self->flags & HECSCOPE_NO_PROCESS_EVENTS))
    EMIT_PARTS (global, ID_ARGUMENTS, process, string_part (hec_writer_get_program_name ()));

  if (!(self->flags & HECSCOPE_NO_PROCESS_EVENTS))
    announce_process (global);

  for (unsigned i = 0; i < self->n_caps; i++)
    if (self->caps[i] != NULL)
      announce_cap (self->caps[i]);
}

void
hec_writer_emit_epilogue (HecscopeWriter *self)
{
  if (!is_automatic (self))
    return;

  for (unsigned i = 0; i < self->n_caps; i++)
    if (self->caps[i] != NULL)
      EMIT (&self->global, ID_CAP_DELETE, U16 (i));
  hecscope_capset_delete (self, PROCESS_CAPSET);
  hecscope_capset_delete (self, CLOCK_CAPSET);
}

/* With the lock held. */
static HecscopeCap *
ensure_cap (HecscopeWriter *self, unsigned number)
{
  if (number >= N_IDS)
    {
      errno = ERANGE;
      return NULL;
    }
  if (self->caps[number] != NULL)
    return self->caps[number];

  HecscopeCap *cap = aligned_alloc (_Alignof(HecscopeCap), sizeof *cap);
  if (cap == NULL)
    return NULL;

  *cap = (HecscopeCap){ .writer = self, .number = (uint16_t) number, .block_end_time = UINT64_MAX };
  self->caps[number] = cap;
  if (number >= self->n_caps)
    self->n_caps = number + 1;
  announce_cap (cap);
  return cap;
}

HecscopeCap *
hecscope_writer_get_cap (HecscopeWriter *writer, unsigned number)
{
  if (writer == NULL || number == HECSCOPE_GLOBAL)
    return global_of (writer);

  hec_writer_lock (writer);
  HecscopeCap *cap = ensure_cap (writer, number);
  hec_writer_unlock (writer);
  return cap;
}

HecscopeCap *
hecscope_writer_add_cap (HecscopeWriter *writer)
{
  if (writer == NULL)
    return NULL;

  hec_writer_lock (writer);
  HecscopeCap *cap = ensure_cap (writer, writer->n_caps);
  hec_writer_unlock (writer);
  return cap;
}

unsigned
hecscope_cap_get_number (const HecscopeCap *cap)
{
  return cap != NULL ? cap->number : 0;
}

void
hecscope_cap_set_enabled (HecscopeCap *cap, bool enabled)
{
  if (cap == NULL || cap->number == HECSCOPE_GLOBAL)
    return;

  hec_writer_lock (cap->writer);
  cap->disabled = !enabled;
  EMIT (&cap->writer->global, enabled ? ID_CAP_ENABLE : ID_CAP_DISABLE, U16 (cap->number));
  hec_writer_unlock (cap->writer);
}

uint32_t
hecscope_capset_create (HecscopeWriter *writer)
{
  if (writer == NULL)
    return 0;

  uint32_t capset = atomic_fetch_add (&writer->last_capset, 1) + 1;
  EMIT (&writer->global, ID_CAPSET_CREATE, U32 (capset), U16 (CAPSET_CUSTOM));
  return capset;
}

void
hecscope_capset_assign (HecscopeCap *cap, uint32_t capset)
{
  if (cap != NULL)
    EMIT (&cap->writer->global, ID_CAPSET_ASSIGN, U32 (capset), U16 (cap->number));
}

void
hecscope_capset_remove (HecscopeCap *cap, uint32_t capset)
{
  if (cap != NULL)
    EMIT (&cap->writer->global, ID_CAPSET_REMOVE, U32 (capset), U16 (cap->number));
}

void
hecscope_capset_delete (HecscopeWriter *writer, uint32_t capset)
{
  EMIT (global_of (writer), ID_CAPSET_DELETE, U32 (capset));
}
