process.on('exit', () => process.stdout.write(String(process.resourceUsage().maxRSS)));
