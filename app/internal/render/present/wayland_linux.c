// Wayland's frame callbacks. The library is looked up in the running program, so that a build with no
// window needs neither it nor its headers.

#include <dlfcn.h>
#include <poll.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

#include "wayland_linux.h"

enum { WL_SURFACE_FRAME = 3 };

struct sconce_pacer {
    void *library, *display, *queue;
    void *surface;  // a wrapper, whose callbacks come to our own queue
    void *callback; // NULL once it has come

    const void *callback_interface;
    void *(*display_create_queue)(void *display);
    int (*display_get_fd)(void *display);
    int (*display_flush)(void *display);
    int (*display_prepare_read_queue)(void *display, void *queue);
    int (*display_read_events)(void *display);
    void (*display_cancel_read)(void *display);
    int (*display_dispatch_queue_pending)(void *display, void *queue);
    void (*event_queue_destroy)(void *queue);
    void *(*proxy_create_wrapper)(void *proxy);
    void (*proxy_wrapper_destroy)(void *wrapper);
    void (*proxy_set_queue)(void *proxy, void *queue);
    void *(*proxy_marshal_constructor)(void *proxy, uint32_t opcode, const void *interface, ...);
    int (*proxy_add_listener)(void *proxy, void (**listener)(void), void *data);
    void (*proxy_destroy)(void *proxy);
};

static bool load(sconce_pacer *p) {
#define FIND(name) (p->name = dlsym(p->library, "wl_" #name))
    return (p->library = dlopen("libwayland-client.so.0", RTLD_LAZY | RTLD_NOLOAD)) && FIND(callback_interface) &&
           FIND(display_create_queue) && FIND(display_get_fd) && FIND(display_flush) && FIND(display_prepare_read_queue) &&
           FIND(display_read_events) && FIND(display_cancel_read) && FIND(display_dispatch_queue_pending) &&
           FIND(event_queue_destroy) && FIND(proxy_create_wrapper) && FIND(proxy_wrapper_destroy) && FIND(proxy_set_queue) &&
           FIND(proxy_marshal_constructor) && FIND(proxy_add_listener) && FIND(proxy_destroy);
}

sconce_pacer *sconce_pacer_new(void *display, void *surface) {
    sconce_pacer *p = calloc(1, sizeof *p);
    if (!p) return NULL;
    if (!load(p) || !(p->queue = p->display_create_queue(display)) || !(p->surface = p->proxy_create_wrapper(surface))) {
        sconce_pacer_free(p);
        return NULL;
    }
    p->display = display;
    p->proxy_set_queue(p->surface, p->queue);
    return p;
}

static void forget(sconce_pacer *p) {
    if (p->callback) p->proxy_destroy(p->callback);
    p->callback = NULL;
}

static void done(void *pacer, void *callback, uint32_t time) { forget(pacer); }

void sconce_pacer_ask(sconce_pacer *p) {
    static void (*listener[])(void) = {(void (*)(void))done};
    forget(p);
    p->callback = p->proxy_marshal_constructor(p->surface, WL_SURFACE_FRAME, p->callback_interface, NULL);
    if (p->callback) p->proxy_add_listener(p->callback, listener, p);
}

static int64_t now_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// A broken connection ends the wait too, and is left for the driver to report.
bool sconce_pacer_wait(sconce_pacer *p, int milliseconds) {
    const int64_t deadline = now_milliseconds() + milliseconds;
    while (p->display_dispatch_queue_pending(p->display, p->queue) >= 0 && p->callback) {
        const int64_t left = deadline - now_milliseconds();
        if (left <= 0) return false;
        if (p->display_prepare_read_queue(p->display, p->queue) != 0) continue;
        p->display_flush(p->display);
        struct pollfd connection = {.fd = p->display_get_fd(p->display), .events = POLLIN};
        if (poll(&connection, 1, left) > 0) {
            p->display_read_events(p->display);
        } else {
            p->display_cancel_read(p->display);
        }
    }
    return true;
}

void sconce_pacer_free(sconce_pacer *p) {
    forget(p);
    if (p->surface) p->proxy_wrapper_destroy(p->surface);
    if (p->queue) p->event_queue_destroy(p->queue);
    if (p->library) dlclose(p->library);
    free(p);
}
