// Node's start alone, with a line of output as the other programs have.
console.log('0');
