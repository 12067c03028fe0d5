// One attempt at a call, as JSON over the Connect protocol: https://connectrpc.com/docs/protocol

import { ApiError } from "./errors.js";

const SERVICE = "evisift.v1.ScreeningService";
const FRAME_HEADER_BYTES = 5;
const END_OF_STREAM = 2;
// For an answer that has no Connect error in it, such as a proxy's.
const CODE_OF_STATUS = { 429: "unavailable", 502: "unavailable", 503: "unavailable", 504: "unavailable" };

export async function unary(method, request, options) {
  return parse(await post(method, "application/json", JSON.stringify(request), options));
}

// Every message of a server stream. A stream that breaks off is an error, never a shorter answer.
export async function serverStream(method, request, options) {
  const body = new TextEncoder().encode(JSON.stringify(request));
  const header = new DataView(new ArrayBuffer(FRAME_HEADER_BYTES));
  header.setUint32(1, body.length);
  const answer = await post(method, "application/connect+json", new Blob([header, body]), options);

  const messages = [];
  for (const { flags, payload } of frames(answer)) {
    const message = parse(payload);
    if (flags & END_OF_STREAM) {
      if (message.error) throw new ApiError(message.error);
      return messages;
    }
    messages.push(message);
  }
  throw new ApiError({ code: "unavailable", message: "The answer broke off." });
}

// A frame is one byte of flags, four of length, and then the message.
function* frames(buffer) {
  const view = new DataView(buffer);
  for (let at = 0; at + FRAME_HEADER_BYTES <= buffer.byteLength;) {
    const start = at + FRAME_HEADER_BYTES;
    const end = start + view.getUint32(at + 1);
    if (end > buffer.byteLength) return;
    yield { flags: view.getUint8(at), payload: new Uint8Array(buffer, start, end - start) };
    at = end;
  }
}

async function post(method, contentType, body, { key, seconds, signal }) {
  const headers = {
    "content-type": contentType,
    "connect-protocol-version": "1",
    "connect-timeout-ms": seconds * 1000,
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const deadline = AbortSignal.any([AbortSignal.timeout(seconds * 1000), signal]);
  let response, answer;
  try {
    response = await fetch(`${SERVICE}/${method}`, { method: "POST", headers, body, signal: deadline });
    answer = await response.arrayBuffer();
  } catch {
    signal.throwIfAborted();
    throw new ApiError({ code: "unavailable" });
  }
  if (response.ok) return answer;
  const described = response.headers.get("content-type")?.startsWith("application/json") && parse(answer);
  if (typeof described?.code === "string") throw new ApiError(described);
  const code = CODE_OF_STATUS[response.status] ?? "unknown";
  throw new ApiError({ code, message: `HTTP status ${response.status}` });
}

function parse(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new ApiError({ code: "unavailable", message: "The answer is not from evisift." });
  }
}
