// The real worker, except that it dies on crash.py and spins for ever on hang.py. On unlucky.py it dies
// only until that file is a suspect, like a worker that the system killed.
const listen = process.on.bind(process);
const send = process.send.bind(process);
const jobs = [];
process.on = (event, listener) =>
  listen(event, (message) => {
    if (event === "message") jobs.push(...message);
    listener(message);
  });
process.send = (message, ...rest) => {
  for (const { file, failure, isSuspect } of jobs.splice(0, message.length)) {
    if (file.path === "crash.py" && !failure) process.kill(process.pid, "SIGKILL");
    if (file.path === "unlucky.py" && !isSuspect) process.kill(process.pid, "SIGKILL");
    while (file.path === "hang.py" && !failure);
  }
  return send(message, ...rest);
};
await import("../dist/index-worker.js");
