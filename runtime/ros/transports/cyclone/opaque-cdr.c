// A Cyclone DDS sample type whose samples are CDR bytes, uninterpreted. Cyclone calls these functions on its own
// threads and needs their results at once, which a JavaScript callback cannot give.
#include "abi.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  serdata base;
  const sertype *type;
  size_t size;
  // CDR aligns its body to the end of a 4-byte header. Starting 4 bytes off lets arrays be viewed in place.
  uint32_t misalignment;
  unsigned char cdr[];
} sample;

// Cyclone may read up to the next multiple of four.
constexpr size_t PADDING_BYTES = 3;
constexpr size_t KEYHASH_BYTES = 16;

static sample *allocate(const sertype *type, serdata_kind kind, size_t size) {
  sample *result = malloc(sizeof *result + size + PADDING_BYTES);
  if (result == nullptr) return nullptr;
  ddsi_serdata_init(&result->base, type, kind);
  result->type = type;
  result->size = size;
  memset(result->cdr + size, 0, PADDING_BYTES);
  return result;
}

static serdata *from_fragments(const sertype *type, serdata_kind kind, const fragment *part, size_t size) {
  sample *result = allocate(type, kind, size);
  if (result == nullptr) return nullptr;
  // Fragments may overlap, and a faulty sender's last one may run past the size that it declared.
  for (size_t filled = 0; part != nullptr; part = part->next) {
    const size_t end = part->end < size ? part->end : size;
    if (end <= filled) continue;
    const unsigned char *payload = (const unsigned char *)(part->packet + 1) + part->payload_offset;
    memcpy(result->cdr + filled, payload + (filled - part->start), end - filled);
    filled = end;
  }
  return &result->base;
}

static serdata *from_vectors(const sertype *type, serdata_kind kind, size_t count, const struct iovec *vectors,
                             size_t size) {
  sample *result = allocate(type, kind, size);
  if (result == nullptr) return nullptr;
  for (size_t i = 0, filled = 0; i < count && filled < size; i++) {
    const size_t length = vectors[i].iov_len < size - filled ? vectors[i].iov_len : size - filled;
    memcpy(result->cdr + filled, vectors[i].iov_base, length);
    filled += length;
  }
  return &result->base;
}

static serdata *from_written(const sertype *type, serdata_kind kind, const void *written) {
  const struct iovec *vector = written;
  return from_vectors(type, kind, 1, vector, vector->iov_len);
}

static uint32_t size_of(const serdata *data) { return ((const sample *)data)->size; }

static void copy_out(const serdata *data, size_t offset, size_t size, void *out) {
  memcpy(out, ((const sample *)data)->cdr + offset, size);
}

static serdata *lend(const serdata *data, size_t offset, size_t size, struct iovec *out) {
  *out = (struct iovec){.iov_base = ((sample *)data)->cdr + offset, .iov_len = size};
  return ddsi_serdata_ref(data);
}

static void take_back(serdata *data, const struct iovec *) { ddsi_serdata_unref(data); }
static void free_sample(serdata *data) { free(data); }

// ROS topics have no key, so every key is the empty one.
static serdata *empty_key(const sertype *type, const void *) { return (serdata *)allocate(type, KIND_KEY, 0); }
static serdata *key_of(const serdata *data) { return empty_key(((const sample *)data)->type, nullptr); }
static bool keys_equal(const serdata *, const serdata *) { return true; }
static bool read_key(const sertype *, const serdata *, void *, void **, void *) { return true; }
static void hash_key(const serdata *, void *out, bool) { memset(out, 0, KEYHASH_BYTES); }

static size_t print_nothing(const sertype *, const serdata *, char *out, size_t) {
  *out = '\0';
  return 0;
}

static const serdata_ops sample_ops = {
    .eqkey = keys_equal,
    .get_size = size_of,
    .from_ser = from_fragments,
    .from_ser_iov = from_vectors,
    .from_keyhash = empty_key,
    .from_sample = from_written,
    .to_ser = copy_out,
    .to_ser_ref = lend,
    .to_ser_unref = take_back,
    .to_untyped = key_of,
    .untyped_to_sample = read_key,
    .free = free_sample,
    .print = print_nothing,
    .get_keyhash = hash_key,
};

static void free_type(sertype *type) {
  ddsi_sertype_fini(type);
  free(type);
}

// Cyclone compares and hashes the type's name itself, and these types have nothing else.
static bool types_equal(const sertype *, const sertype *) { return true; }
static uint32_t hash_type(const sertype *) { return 0; }
static void zero_nothing(const sertype *, void *, size_t) {}
static void free_nothing(const sertype *, void **, size_t, int) {}

static const sertype_ops type_ops = {
    .version = ddsi_sertype_v0,
    .free = free_type,
    .zero_samples = zero_nothing,
    .free_samples = free_nothing,
    .equal = types_equal,
    .hash = hash_type,
};

int32_t pons_create_topic(int32_t participant, const char *name, const char *type_name) {
  constexpr int32_t OUT_OF_RESOURCES = -5;
  sertype *type = calloc(1, sizeof *type);
  if (type == nullptr) return OUT_OF_RESOURCES;
  ddsi_sertype_init_props(type, type_name, &type_ops, &sample_ops, 0, 0, REPRESENTATION_XCDR1, 0);
  const int32_t topic = dds_create_topic_sertype(participant, name, &type, nullptr, nullptr, nullptr);
  if (topic < 0) free_type(type);
  return topic;
}

int32_t pons_write(int32_t writer, void *cdr, size_t size) {
  return dds_write(writer, &(struct iovec){.iov_base = cdr, .iov_len = size});
}

const unsigned char *pons_sample_cdr(const sample *taken) { return taken->cdr; }
uint32_t pons_sample_size(const sample *taken) { return taken->size; }
