// The parts of Cyclone DDS 11.0.1's ABI that a sample type needs, on 64-bit targets. Its makers' binary package has no
// headers; the layouts agree with ddsi_serdata.h, ddsi_sertype.h and ddsi_radmin.h and with that package's debug data.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/uio.h>

typedef struct {
  alignas(8) unsigned char opaque[64];
} serdata;

typedef struct {
  alignas(8) unsigned char opaque[80];
} sertype;

typedef enum { KIND_EMPTY, KIND_KEY, KIND_DATA } serdata_kind;

// A received packet. Its bytes follow this header.
typedef struct {
  alignas(8) unsigned char opaque[48];
} packet;

// One fragment of a received sample, which holds the sample's bytes from `start` up to `end`.
typedef struct fragment {
  const packet *packet;
  const struct fragment *next;
  uint32_t start, end;
  uint16_t submessage_offset, payload_offset;
} fragment;

typedef struct {
  bool (*eqkey)(const serdata *, const serdata *);
  uint32_t (*get_size)(const serdata *);
  serdata *(*from_ser)(const sertype *, serdata_kind, const fragment *, size_t);
  serdata *(*from_ser_iov)(const sertype *, serdata_kind, size_t, const struct iovec *, size_t);
  serdata *(*from_keyhash)(const sertype *, const void *);
  serdata *(*from_sample)(const sertype *, serdata_kind, const void *);
  void (*to_ser)(const serdata *, size_t, size_t, void *);
  serdata *(*to_ser_ref)(const serdata *, size_t, size_t, struct iovec *);
  void (*to_ser_unref)(serdata *, const struct iovec *);
  void *to_sample;
  serdata *(*to_untyped)(const serdata *);
  bool (*untyped_to_sample)(const sertype *, const serdata *, void *, void **, void *);
  void (*free)(serdata *);
  size_t (*print)(const sertype *, const serdata *, char *, size_t);
  void (*get_keyhash)(const serdata *, void *, bool);
  void *from_loaned_sample, *from_psmx;
} serdata_ops;

typedef struct {
  void (*version)(void *);
  void *arg;
  void (*free)(sertype *);
  void (*zero_samples)(const sertype *, void *, size_t);
  void *realloc_samples;
  void (*free_samples)(const sertype *, void **, size_t, int);
  bool (*equal)(const sertype *, const sertype *);
  uint32_t (*hash)(const sertype *);
  void *type_id, *type_map, *type_info, *derive_sertype, *get_serialized_size, *serialize_into;
} sertype_ops;

constexpr uint32_t REPRESENTATION_XCDR1 = 1;

void ddsi_sertype_v0(void *);
void ddsi_sertype_init_props(sertype *, const char *name, const sertype_ops *, const serdata_ops *, size_t sizeof_type,
                             uint64_t properties, uint32_t representations, uint32_t flags);
void ddsi_sertype_fini(sertype *);
void ddsi_serdata_init(serdata *, const sertype *, serdata_kind);
serdata *ddsi_serdata_ref(const serdata *);
void ddsi_serdata_unref(serdata *);
int32_t dds_create_topic_sertype(int32_t participant, const char *name, sertype **, const void *qos,
                                 const void *listener, const void *discovery_data);
int32_t dds_write(int32_t writer, const void *sample);
