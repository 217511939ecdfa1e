import process from 'node:process';
import { createInterface } from 'node:readline';
import { answer } from './answer.mjs';

for await (const line of createInterface({ input: process.stdin })) console.log(answer(line));
