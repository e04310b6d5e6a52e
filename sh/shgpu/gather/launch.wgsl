// The size of the tracing pass.
struct Launch { workgroups: array<atomic<u32>, 3>, jobs: atomic<u32> }

@group(BUFFER_GROUP) @binding(1) var<storage, read_write> launch: Launch;

fn empty_jobs() {
    for (var i = 0u; i < LISTS; i++) {
        atomicStore(&jobs.lengths[i], 0u);
    }
    atomicStore(&jobs.taken, 0u);
    atomicStore(&launch.workgroups[0], 0u);
    atomicStore(&launch.jobs, 0u);
}
