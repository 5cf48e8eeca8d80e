// Asks before a name is erased, and says what the erasure will reach. `ask` sends a request with the PIN.
export async function confirmErasing(question, ask) {
  const preview = await ask("/api/players/erase/preview");
  return Boolean(preview) && confirm([question, ...preview.consequences].join("\n\n"));
}
