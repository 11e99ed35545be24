// Drives a server with openai-node. The model "echo" answers with an outline of its
// input in brackets, and the model "endless" runs until it is cancelled.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

const [installed, baseURL] = process.argv.slice(2);
const { OpenAI, NotFoundError } = createRequire(`${installed}/package.json`)("openai");
const { responses } = new OpenAI({ baseURL, apiKey: "key", maxRetries: 0 });
const model = "echo";

const first = await responses.create({ model, input: "a" });
assert.equal(first.output_text, "[a]");

const stream = responses.stream({ model, input: "b", previous_response_id: first.id });
let deltas = "";
stream.on("response.output_text.delta", (event) => (deltas += event.delta));
const second = await stream.finalResponse();
assert.equal(deltas, "[a [a] b]");
assert.equal((await responses.retrieve(second.id)).output_text, deltas);

const items = await Array.fromAsync(responses.inputItems.list(second.id, { limit: 2, order: "asc" }));
assert.deepEqual(items.map((item) => item.content[0].text), ["a", "[a]", "b"]);
assert.equal((await responses.inputTokens.count({ model, input: "c", previous_response_id: second.id })).input_tokens, 5);

let polled = await responses.create({ model, input: "c", background: true });
while (polled.status === "queued" || polled.status === "in_progress") {
  await sleep(10);
  polled = await responses.retrieve(polled.id);
}
assert.equal(polled.output_text, "[c]");
const resumed = await Array.fromAsync(await responses.retrieve(polled.id, { stream: true, starting_after: 2 }));
assert.equal(resumed[0].sequence_number, 3);
assert.equal(resumed.at(-1).type, "response.completed");
assert.equal((await responses.stream({ response_id: polled.id, starting_after: 2 }).finalResponse()).output_text, "[c]");

const endless = await responses.create({ model: "endless", input: "d", background: true });
assert.equal((await responses.cancel(endless.id)).status, "cancelled");

await responses.delete(first.id);
await assert.rejects(responses.retrieve(first.id), NotFoundError);
console.log("all passed");
