import { api, withQuery } from "./client";

/** Gives the worker a file to try things on, and returns its id. */
export async function uploadSample(file: File): Promise<string> {
  const { sample } = await api.post<{ sample: string }>(withQuery("/api/samples", { fileName: file.name }), file);
  return sample;
}
