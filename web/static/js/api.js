import { recall } from "./saved.js";

export class Refusal extends Error {
  expected = true;
  constructor(message, status, answers) {
    super(message);
    this.status = status; // 0: the laptop did not answer
    this.answers = answers; // if the message is a question: the words for yes and no
  }
}

export const noAnswer = () => new Refusal("The laptop is not answering. Is it awake, and on this Wi-Fi?", 0);

export async function send(path, body, seconds = 20) {
  const headers = { "X-Host-Key": recall("host", "") };
  const plain = body !== undefined && !(body instanceof FormData || body instanceof Blob);
  if (plain) headers["Content-Type"] = "application/json";
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  let answer, content;
  try {
    const method = body === undefined ? "GET" : "POST";
    answer = await fetch(path, { method, headers, body: plain ? JSON.stringify(body) : body, signal: abort.signal });
    content = await (answer.headers.get("Content-Type")?.includes("/json") ? answer.json() : answer.blob());
  } catch {
    throw noAnswer();
  } finally {
    clearTimeout(timer);
  }
  if (answer.ok) return content;
  const otherwise = answer.status === 413 ? "That file is too large." : `The companion refused that (${answer.status}).`;
  throw new Refusal(content.error ?? otherwise, answer.status, content.answers);
}

export const api = (path, body, seconds) => send(`/api/${path}`, body, seconds);

// crypto.randomUUID needs HTTPS, which a home network does not have.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

// Drops an answer that a newer question has overtaken.
export function latestOnly() {
  let newest = 0;
  return async (question, use) => {
    const mine = ++newest;
    const answer = await question.catch((error) => {
      if (!error.expected) throw error;
      return { error: error.message, status: error.status };
    });
    if (mine === newest) await use(answer, () => mine === newest);
  };
}
