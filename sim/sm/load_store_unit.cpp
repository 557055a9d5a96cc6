#include "sm/load_store_unit.hpp"

namespace warpline {
namespace {

Request request_for(Action action, Space space) {
  if (action == Action::load) return space == Space::constant ? Request::fetch : Request::read;
  if (action == Action::store) return Request::write;
  return action == Action::atomic ? Request::atomic : Request::reduce;
}

}  // namespace

LoadStoreUnit::LoadStoreUnit(const SmConfig& config, const CrossbarConfig& crossbar, const SliceMap& slices,
                             std::uint32_t sm, Jobs& jobs, const PartContext& context)
    : config_(&config),
      context_(context),
      jobs_(&jobs),
      sm_(sm),
      port_(config, crossbar, slices, sm, *context.counters),
      constant_reads_(config),
      shared_(config.shared, *context.counters),
      coalescer_(config.request_bytes, config.request_lanes) {}

std::unique_ptr<CacheUnit> LoadStoreUnit::make_unit(const CacheConfig& config, Level level, unsigned slice,
                                                    std::size_t number) {
  const double interval = level == Level::instruction ? 0 : config_->load_store_interval;
  return std::make_unique<CacheUnit>(config, CachePlace{level, sm_, slice}, static_cast<std::uint8_t>(number),
                                     CacheUnit::Surroundings{jobs_, &port_, context_, interval});
}

LoadStoreUnit::Units LoadStoreUnit::add_units(const CacheConfig& config, Level level) {
  Units added{static_cast<unsigned>(units_.size()), config.slices};
  for (unsigned scheduler = 0; scheduler < config_->schedulers; ++scheduler)
    added.by_scheduler[scheduler] = static_cast<std::uint8_t>(added.first + scheduler % added.count);
  for (unsigned slice = 0; slice < config.slices; ++slice)
    units_.push_back(make_unit(config, level, slice, units_.size()));
  return added;
}

void LoadStoreUnit::begin_kernel(const KernelHeader& kernel, const CacheConfig& l1) {
  windows_ = GenericWindows(kernel);
  constant_reads_.begin_kernel(kernel);
  if (units_.empty()) {
    l1_ = add_units(l1, Level::l1);
    readonly_ = config_->readonly.enabled() ? add_units(config_->readonly, Level::readonly) : l1_;
    instruction_ = add_units(config_->instruction, Level::instruction);
  } else if (units_[0]->size() != l1.size) {
    for (unsigned slice = 0; slice < l1_.count; ++slice)
      units_[slice] = make_unit(l1, Level::l1, slice, slice);
  }
  TimedCache* const beside = config_->shared.splits.empty() ? nullptr : units_[0]->cache();
  shared_.share_banks_with(beside != nullptr ? &beside->data() : nullptr);
}

void LoadStoreUnit::end_kernel(Cycle now) {
  for (const auto& unit : units_) unit->invalidate_all(false, now);
}

void LoadStoreUnit::invalidate_global(Cycle now) {
  for (unsigned slice = 0; slice < l1_.count; ++slice) {
    units_[slice]->invalidate_all(true, now);
    units_[slice]->retry(now);
  }
}

Started LoadStoreUnit::start_generic(const Warp& warp, const Operation& op, const Record& record, Cycle now) {
  Started started;
  windows_.resolve(record, [&](Space space, const Record& lanes) {
    if (space == Space::shared) {
      started.shared = shared_.access(op.opcode, lanes, now);
    } else {
      started.job = access_cached(warp, op, space, lanes, started.job, now);
    }
  });
  if (started.job != no_token) (*jobs_)[started.job].ready = started.shared.result.cycle();
  return started;
}

inline void LoadStoreUnit::enqueue(unsigned unit, std::span<const Piece> pieces, QueuedPiece like,
                                   Cycle now) {
  Job& job = (*jobs_)[like.job];
  job.pending += static_cast<std::uint32_t>(pieces.size());
  job.queued += static_cast<std::uint32_t>(pieces.size());
  units_[unit]->enqueue(pieces, like, now);
  busy_ |= std::uint64_t{1} << unit;
}

// Adds to `job`, or starts one.
Token LoadStoreUnit::access_cached(const Warp& warp, const Operation& op, Space space, const Record& record,
                                   Token job, Cycle now) {
  const Opcode& opcode = op.opcode;
  if (job == no_token)
    job = jobs_->add(
        {.issued = now, .instruction = record.instruction, .warp = warp.slot, .hint = opcode.hint});
  const bool local = space == Space::local;
  const auto pieces =
      local ? coalescer_.local(record, opcode.width, opcode.action,
                               local_base(std::uint64_t{sm_} * config_->limits.warps + warp.slot))
            : coalescer_.global(record, opcode.width, opcode.action);
  if (space == Space::global && !opcode.is_atomic()) {
    auto& kinds = context_.counters->coalescer;
    CoalescerCounters& counted = opcode.action == Action::store ? kinds.global_store : kinds.global_load;
    ++counted.instructions;
    counted.sectors += coalescer_.sectors();
  }

  const Route route = route_of(*config_, opcode, space);
  if (route.level == Level::constant && constant_.count == 0) [[unlikely]]
    constant_ = add_units(config_->constant, Level::constant);
  const unsigned unit = (route.level == Level::l1         ? l1_
                         : route.level == Level::readonly ? readonly_
                                                          : constant_)
                            .of(warp);
  if (l1_.count > 1 && route.level == Level::l1 && !local &&
      (opcode.action != Action::load || config_->l1.write_policy == WritePolicy::write_back)) {
    invalidate_other_l1s(unit, pieces, now);
  }
  enqueue(
      unit, pieces,
      {.job = job, .request = request_for(opcode.action, space), .local = local, .bypasses = route.bypasses},
      now);
  return job;
}

// They must not keep a copy that differs.
void LoadStoreUnit::invalidate_other_l1s(unsigned unit, std::span<const Piece> pieces, Cycle now) {
  for (unsigned other = 0; other < l1_.count; ++other) {
    if (other == unit || !units_[other]->used()) continue;
    for (const Piece& piece : pieces)
      units_[other]->invalidate(LineLayout::first_byte(piece.segment, piece.words), now);
    units_[other]->retry(now);
  }
}

bool LoadStoreUnit::miss_code(const Warp& warp, const Operation& op, Cycle now) {
  const unsigned unit = instruction_.of(warp);
  const Address address = code_region + op.pc;
  const Piece piece{.segment = segment_of(address),
                    .words = WordMask{1} << address % segment_bytes / word_bytes};
  const Token job = jobs_->add({.issued = now, .warp = warp.slot, .fetches_code = true});
  enqueue(unit, {&piece, 1}, {.job = job, .request = Request::fetch}, now);
  return false;
}

void LoadStoreUnit::preload(Address first, Address end, Cycle now) {
  for (Address segment = first; segment < end; segment += segment_bytes)
    units_[instruction_.first]->send_preload(segment, now);
}

void LoadStoreUnit::receive_due(Cycle now) {
  port_.receive(now, [&](unsigned unit, const auto& what) { units_[unit]->answered(what, now); });
  for_each_bit(busy_, [&](unsigned unit) { units_[unit]->retry(now); });
}

void LoadStoreUnit::run_units(Cycle now) {
  for_each_bit(busy_, [&](unsigned number) {
    CacheUnit& unit = *units_[number];
    if (context_.polls) unit.retry(now);
    if (unit.next() <= now) unit.run(now);
    if (unit.idle()) busy_ &= ~(std::uint64_t{1} << number);
  });
}

std::string LoadStoreUnit::unfinished() const {
  std::string text;
  for (const auto& unit : units_) text += unit->unfinished();
  return text;
}

}  // namespace warpline
