"""A stand-in for the site's web worker, which saves the seconds that Pyodide takes to start.

The page is the published one, and the same `Worker` class answers it, but in the test's process.
It reports no progress and cannot be interrupted.
"""

import gc

from logreg_ui.hosts.site.worker import Worker

#: As js/worker.js does, it starts when it has the lectures, and answers only the latest post.
SCRIPT = """window.Worker = class extends EventTarget {
  name = Math.random().toString(36);
  async postMessage({ downloaded, post }) {
    if (Array.isArray(downloaded)) this.lectures = downloaded;
    if (post) this.latest = post;
    if (this.busy) return;
    this.busy = true;
    while (this.lectures && this.latest) {
      const answer = answerNatively(this.name, this.lectures, this.latest);
      this.latest = undefined;
      const event = new MessageEvent("message", { data: { delivery: await answer } });
      this.onmessage(event);
      this.dispatchEvent(event);
    }
    this.busy = false;
  }
};"""


def use_native_workers(context):
    workers = {}

    def answer(name, lectures, post):
        if name not in workers:
            workers[name] = Worker(lectures)
            gc.unfreeze()  # unlike a worker's, this process has garbage when one starts
        return workers[name].answer(post, lambda _: True)

    context.expose_function("answerNatively", answer)
    context.add_init_script(SCRIPT)
