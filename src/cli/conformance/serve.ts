import { serve } from '../../conformance/serve.js';
import { printText } from '../output.js';

export async function serveConformance(): Promise<void> {
  for await (const reply of serve(process.stdin)) printText([reply]);
}
