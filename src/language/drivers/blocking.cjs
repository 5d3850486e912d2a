// Node queues writes to a full pipe. A flood would then fill memory, and process.exit() would cut
// the output short.
"use strict";

for (const stream of [process.stdout, process.stderr]) {
  /** @type {{ _handle?: { setBlocking?(on: boolean): void } }} */ (/** @type {unknown} */ (stream))._handle?.setBlocking?.(true);
}
