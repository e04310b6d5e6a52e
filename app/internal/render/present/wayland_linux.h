#include <stdbool.h>

typedef struct sconce_pacer sconce_pacer;

// Returns NULL if the program has not loaded libwayland-client.
sconce_pacer *sconce_pacer_new(void *display, void *surface);
void sconce_pacer_ask(sconce_pacer *p);
bool sconce_pacer_wait(sconce_pacer *p, int milliseconds);
void sconce_pacer_free(sconce_pacer *p);
