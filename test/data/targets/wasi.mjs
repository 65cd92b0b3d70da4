// node wasi.mjs PROGRAM ARGUMENT...: runs a WASI program that sees the current folder as its root.
import { readFileSync } from 'node:fs';
import { WASI } from 'node:wasi';

const args = process.argv.slice(2);
const wasi = new WASI({
  version: 'preview1', args, env: process.env, preopens: { '/': '.' }, returnOnExit: true,
});
const module = await WebAssembly.compile(readFileSync(args[0]));
const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport });
try {
  process.exitCode = wasi.start(instance);
} catch (error) {
  if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  process.kill(process.pid, 'SIGABRT');
}
