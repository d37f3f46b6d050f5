// Strings, which Fortran pads with blanks.

#include "bindings.h"

static size_t trimmed(const char *text, size_t length) {
	while (length > 0 && text[length - 1] == ' ')
		length--;
	return length;
}

char *tutti_text(const char *from, size_t length) {
	length = trimmed(from, length);
	return memcpy(tutti_allocate(length + 1, 1), from, length);
}

char *tutti_stripped(const char *from, size_t length) {
	while (length > 0 && *from == ' ')
		from++, length--;
	return tutti_text(from, length);
}

void tutti_give_text(char *to, size_t length, const char *text) {
	const char *end = memchr(text, 0, TEXT_ROOM);
	if (!end)
		return;
	memset(to, ' ', length);
	memcpy(to, text, (size_t)(end - text) < length ? (size_t)(end - text) : length);
}

// list converts strings that lie so many bytes apart.
static char **list(const char *from, size_t length, size_t stride, int count) {
	char **texts = tutti_allocate((size_t)count + 1, sizeof *texts);
	for (int i = 0; i < count; i++)
		texts[i] = tutti_stripped(from + i * stride, length);
	return texts;
}

// arguments converts those before the first that is blank.
static char **arguments(const char *from, size_t length, size_t stride) {
	int count = 0;
	while (trimmed(from + count * stride, length) > 0)
		count++;
	return list(from, length, stride, count);
}

char **tutti_texts(const char *from, size_t length, int count) { return count > 0 ? list(from, length, length, count) : NULL; }

char **tutti_argv(const char *from, size_t length) { return from == &tutti_argv_null_ ? MPI_ARGV_NULL : arguments(from, length, length); }

// A program's arguments are a row of the array.
char ***tutti_argvs(const char *from, size_t length, int count) {
	if (from == &tutti_argvs_null_ || count <= 0)
		return MPI_ARGVS_NULL;
	char ***argvs = tutti_allocate((size_t)count + 1, sizeof *argvs);
	for (int i = 0; i < count; i++)
		argvs[i] = arguments(from + i * length, length, count * length);
	return argvs;
}

void tutti_free_texts(char **texts) {
	for (char **text = texts; text && *text; text++)
		free(*text);
	free(texts);
}

void tutti_free_argvs(char ***argvs) {
	for (char ***argv = argvs; argv && *argv; argv++)
		tutti_free_texts(*argv);
	free(argvs);
}
