# The binary encoding of the worker's values, which clients/README.md specifies.

encode_integers <- function(values) {
  writeBin(as.integer(values), raw(), endian = "little")
}

encode_strings <- function(strings) {
  bytes <- writeBin(enc2utf8(as.character(strings)), raw(), useBytes = TRUE)
  c(encode_integers(length(bytes)), bytes)
}

# Returns a flat list of raw vectors. A list with names is a map.
encode_value <- function(value) {
  encode_header <- function(tag) encode_integers(c(utf8ToInt(tag), length(value)))
  if (is.list(value)) {
    keys <- names(value)
    header <- if (is.null(keys)) encode_header("L") else c(encode_header("M"), encode_strings(keys))
    return(c(list(header), unlist(lapply(unname(value), encode_value), recursive = FALSE)))
  }
  switch(
    typeof(value),
    character = list(encode_header("S"), encode_strings(value)),
    double = list(encode_header("D"), writeBin(as.vector(value), raw(), endian = "little")),
    integer = list(encode_header("I"), encode_integers(value))
  )
}

# `read_bytes(byte_count)` returns exactly that many bytes.
decode_value <- function(read_bytes) {
  read_integers <- function(count) {
    readBin(read_bytes(4 * count), "integer", count, endian = "little")
  }
  header <- read_integers(2)
  count <- header[[2]]
  read_strings <- function() {
    strings <- readBin(read_bytes(read_integers(1)), "character", count)
    Encoding(strings) <- "UTF-8"
    strings
  }
  read_items <- function() lapply(seq_len(count), function(index) decode_value(read_bytes))
  switch(
    intToUtf8(header[[1]]),
    M = {
      keys <- read_strings()
      stats::setNames(read_items(), keys)
    },
    L = read_items(),
    S = read_strings(),
    D = readBin(read_bytes(8 * count), "double", count, endian = "little"),
    I = read_integers(count),
    raise_error(paste0("The worker sent the unknown tag ", header[[1]], "."))
  )
}
