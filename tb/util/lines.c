#include "tb/util/lines.h"

#include "tb/util/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool read_line(lines *self, error *err) {
    size_t length = 0;
    int c;
    self->number++;
    while ((c = getc_unlocked(self->stream)) != EOF && c != '\n' && c != '\r') {
        if (c == '\0')
            return fail(err, "not UTF-8 text (a zero byte); save the file as UTF-8");
        if (length == LINES_MAX_BYTES)
            return fail(err, "the line is longer than %d bytes", LINES_MAX_BYTES);
        self->buffer[length++] = (char)c;
    }
    if (c == '\r' && (c = getc_unlocked(self->stream)) != '\n')
        ungetc(c, self->stream);
    self->buffer[length] = '\0';
    return !ferror(self->stream) || fail(err, "%s", strerror(errno));
}

bool lines_next(lines *self, char **line, error *err) {
    if (!self->buffer && !(self->buffer = malloc(LINES_MAX_BYTES + 1)))
        return fail(err, "out of memory");
    while (!feof(self->stream)) {
        if (!read_line(self, err))
            return false;
        /* On any line, since files get concatenated. */
        bool marked = strncmp(self->buffer, TEXT_BYTE_ORDER_MARK, 3) == 0;
        *line = text_trim(self->buffer + (marked ? 3 : 0));
        if (**line)
            return true;
    }
    *line = NULL;
    return true;
}

void lines_close(lines *self) {
    if (self->stream)
        fclose(self->stream);
    free(self->buffer);
    *self = (lines){0};
}
