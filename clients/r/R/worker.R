# The Java process that runs the commands.

greeting <- "bdmrf-worker 1"
chunk_size <- 2^18
log_line_count <- 20

# Keyed by process id, since a forked child must not use its parent's pipes.
workers <- new.env(parent = emptyenv())

raise_error <- function(message, class = NULL) {
  stop(errorCondition(message, class = c(class, "bdmrf_error")))
}

raise_input_error <- function(...) raise_error(paste0(...), "bdmrf_input_error")

get_launch_command <- function() {
  if (nzchar(Sys.getenv("BDMRF"))) {
    return(path.expand(Sys.getenv("BDMRF")))
  }
  directory <- system.file("runtime", "bin", package = "bdmrf")
  if (!nzchar(directory)) {
    raise_error("This copy of bdmrf has no jars. Install the built package, or set BDMRF.")
  }
  if (.Platform$OS.type == "windows") {
    return(normalizePath(file.path(directory, "bdmrf.cmd")))
  }
  c("bash", file.path(directory, "bdmrf")) # An installer may drop the executable bit.
}

get_worker <- function() workers[[as.character(Sys.getpid())]]

start_worker <- function(arguments = character()) {
  bdmrf_stop()
  command <- c(get_launch_command(), "worker", arguments)
  if (grepl("[.]cmd$", command[[1]])) {
    command <- c("cmd.exe", "/c", "call", command)
  }
  worker <- list2env(list(buffer = raw(), offset = 0, log = character(), is_ready = FALSE))
  worker$process <- tryCatch(
    processx::process$new(command[[1]], command[-1], stdin = "|", stdout = "|", stderr = "|"),
    error = function(error) raise_error(paste0("Cannot run the launcher ", command[[1]], "."))
  )
  assign(as.character(Sys.getpid()), worker, envir = workers)
  worker
}

bdmrf_stop <- function() {
  worker <- get_worker()
  if (!is.null(worker)) {
    rm(list = as.character(Sys.getpid()), envir = workers)
    close(worker$process$get_input_connection()) # The worker exits when its input ends.
    worker$process$wait(2000)
    worker$process$kill()
  }
  invisible()
}

.onUnload <- function(libpath) bdmrf_stop()

forward_log <- function(worker, lines = worker$process$read_error_lines()) {
  worker$log <- utils::tail(c(worker$log, lines), log_line_count)
  if (worker$is_ready && length(lines) > 0) {
    message(paste(lines, collapse = "\n"))
  }
}

raise_exit_error <- function(worker) {
  event <- if (worker$is_ready) "The worker ended unexpectedly." else "The worker could not start."
  lines <- c(event, worker$log, worker$process$read_all_error_lines())
  raise_error(paste(lines, collapse = "\n"))
}

read_worker_bytes <- function(worker, byte_count) {
  force(byte_count) # Evaluating it may itself read from the buffer.
  chunks <- list()
  available <- length(worker$buffer) - worker$offset
  while (available < byte_count) {
    worker$process$poll_io(1000)
    forward_log(worker)
    chunk <- worker$process$read_output_bytes()
    if (length(chunk) == 0 && !worker$process$is_incomplete_output()) {
      raise_exit_error(worker)
    }
    chunks[[length(chunks) + 1]] <- chunk
    available <- available + length(chunk)
  }
  if (length(chunks) > 0) {
    unread <- utils::tail(worker$buffer, length(worker$buffer) - worker$offset)
    worker$buffer <- c(unread, unlist(chunks))
    worker$offset <- 0
  }
  bytes <- worker$buffer[seq.int(worker$offset + 1, length.out = byte_count)]
  worker$offset <- worker$offset + byte_count
  bytes
}

# Skips what precedes the greeting: the JVM writes its own errors to standard output.
read_greeting <- function(worker) {
  while (!worker$is_ready) {
    line <- raw()
    while ((byte <- read_worker_bytes(worker, 1)) != charToRaw("\n")) {
      line <- c(line, byte)
    }
    line <- rawToChar(line)
    if (line == greeting) {
      worker$is_ready <- TRUE
    } else if (startsWith(line, "bdmrf-worker")) {
      raise_error("The launcher that BDMRF names belongs to another version of bdmrf.")
    } else {
      forward_log(worker, line)
    }
  }
}

# A write does not block, and returns a copy of what it could not write, so chunks must be small.
write_worker_bytes <- function(worker, bytes) {
  source <- rawConnection(bytes)
  on.exit(close(source))
  while (length(chunk <- readBin(source, "raw", chunk_size)) > 0) {
    repeat {
      chunk <- tryCatch(worker$process$write_input(chunk), error = function(error) {
        raise_exit_error(worker)
      })
      if (length(chunk) == 0) {
        break
      }
      Sys.sleep(0.0002)
    }
  }
}

# Returns the bar to pass to the next call, which is NULL between stages.
show_progress <- function(bar, event) {
  if (is.null(bar)) {
    message(event$label)
    bar <- utils::txtProgressBar(style = 3, file = stderr())
  }
  utils::setTxtProgressBar(bar, event$completed / event$total)
  if (event$completed < event$total) {
    return(bar)
  }
  close(bar)
  NULL
}

exchange_messages <- function(worker, pieces) {
  force(worker)
  on.exit(bdmrf_stop()) # An interrupt cancels the command, and the next call starts a new worker.
  read_greeting(worker)
  for (batch in split(pieces, as.integer(cumsum(as.double(lengths(pieces))) %/% chunk_size))) {
    write_worker_bytes(worker, unlist(batch))
  }
  bar <- NULL
  read_bytes <- function(byte_count) read_worker_bytes(worker, byte_count)
  while ((response <- decode_value(read_bytes))$type == "progress") {
    bar <- show_progress(bar, response)
  }
  on.exit()
  response
}

# Returns the worker's result, after starting a worker if none is running.
send_request <- function(request) {
  pieces <- encode_value(c(request, directory = getwd()))
  worker <- get_worker()
  if (is.null(worker) || !worker$process$is_alive()) {
    worker <- start_worker()
  }
  response <- exchange_messages(worker, pieces)
  if (response$type == "restart") {
    response <- exchange_messages(start_worker(response$arguments), pieces)
  }
  if (response$type != "result") {
    raise_error(response$message, if (response$type == "input_error") "bdmrf_input_error")
  }
  response
}
