#include "compiler/features/sound/declarations.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/sound/perform_notes.h"
#include "compiler/features/sound/perform_song.h"
#include "compiler/features/sound/pitch.h"
#include "compiler/sema/declaration_checks.h"
#include "support/text.h"

namespace woodgrain::compiler::sound {
namespace {

constexpr std::size_t most_effects = 255;
constexpr std::size_t most_tunes = 100;
constexpr std::size_t most_volumes = 255;
constexpr int longest_row = 255;

class DeclarationChecker {
public:
    explicit DeclarationChecker(Analysis& analysis) : analysis_(analysis) {}

    Catalogue check() {
        for_each_statement(analysis_.syntax, [&](const Statement& statement) {
            if (const auto* instrument = statement.as<ast::Instrument>())
                analysis_.messages.attempt([&] { add(*instrument); });
        });
        for_each_statement(analysis_.syntax, [&](const Statement& statement) {
            if (const auto* start = statement.as<ast::Bank>()) enter(Bank{start->number});
            if (const auto* effect = statement.as<ast::Sound>()) analysis_.messages.attempt([&] { add(*effect); });
            if (const auto* tune = statement.as<ast::Music>()) analysis_.messages.attempt([&] { add(*tune); });
        });
        return std::move(catalogue_);
    }

private:
    void enter(Bank bank) {
        const std::vector<BankLayout>& banks = analysis_.target.cartridge.banks;
        if (index_of(bank) < banks.size() && banks[index_of(bank)].holds_code) bank_ = bank;
    }

    int number(const Expr& expr, std::string_view what, int least, int most) const {
        return constant_number(analysis_.symbols, expr, what, least, most);
    }

    template <typename Kind>
    Kind& declare(std::vector<Kind>& pieces, const Word& name, std::string_view plural, std::size_t most) {
        if (const auto [earlier, is_new] = piece_names_.try_emplace(name.text, name); !is_new)
            fail_repeated("a sound or tune", name, earlier->second);
        if (pieces.size() == most)
            throw InputError(name.span, fmt::format("a program can have at most {} {}", most, plural));
        return pieces.emplace_back(Kind{{name, analysis_.declare_object(name), bank_}});
    }

    void add(const ast::Instrument& written) {
        const auto [entry, is_new] = instruments_.try_emplace(written.name.text, Instrument{written.name});
        Instrument& instrument = entry->second;
        if (!is_new) fail_repeated("an instrument", written.name, instrument.name);
        instrument.symbol = analysis_.declare_object(written.name);
        if (!written.tone) return;
        instrument.tone = number(*written.tone, "a tone", 0, 15);
        if (!has_pitch(instrument.tone)) {
            throw InputError(written.tone->span, fmt::format("tone {} is silent", instrument.tone),
                             "4 is a high pure tone, and 12 a low one");
        }
        if (written.volumes.size() > most_volumes)
            throw InputError(written.name.span, fmt::format("an instrument can have at most {} volumes", most_volumes));
        std::vector<int> volumes;
        for (const Expr& volume : written.volumes) volumes.push_back(number(volume, "a volume", 0, 15));
        instrument.volumes = std::move(volumes);
    }

    void add(const ast::Sound& written) {
        Effect& effect = declare(catalogue_.effects, written.name, "sounds", most_effects);
        if (written.priority) effect.priority = number(*written.priority, "a priority", 0, 255);
        if (written.rows.empty() && written.is_whole)
            throw InputError(written.name.span, fmt::format("`{}` has no rows", written.name.text));
        if (written.rows.size() > Effect::most_rows) {
            throw InputError(written.rows[Effect::most_rows].tone.span,
                             fmt::format("a sound can have at most {} rows", Effect::most_rows));
        }
        for (const ast::Sound::Row& row : written.rows) analysis_.messages.attempt([&] { add_row(row, effect.rows); });
        for (const Effect::Row& row : effect.rows) effect.frames += row.frames;
    }

    void add_row(const ast::Sound::Row& written, std::vector<Effect::Row>& rows) const {
        const Effect::Row row{{number(written.tone, "AUDC", 0, 15), number(written.pitch, "AUDF", 0, pitch_count - 1),
                               number(written.volume, "AUDV", 0, 15)},
                              written.frames ? number(*written.frames, "a row's frames", 1, longest_row) : 1};
        if (!rows.empty() && rows.back().registers == row.registers && rows.back().frames + row.frames <= longest_row) {
            rows.back().frames += row.frames;
        } else {
            rows.push_back(row);
        }
    }

    void add(const ast::Music& written) {
        Tune& tune = declare(catalogue_.tunes, written.name, "tunes", most_tunes);
        if (!written.is_whole) return;
        if (written.file) return import_song(*written.file, written.loops, tune);
        const std::optional<Score> score = score_of(written);
        if (!score) return;
        if (std::ranges::all_of(score->voices, [](const auto& notes) { return notes.empty(); }))
            throw InputError(written.name.span, fmt::format("`{}` has no notes", written.name.text));
        tune.performance = perform_notes(*score);
        tune.frames = static_cast<int>(tune.performance.first_pass);
        tune.remarks = list_notes_out_of_tune(*score);
    }

    // Nothing if one of its instruments has a mistake.
    std::optional<Score> score_of(const ast::Music& written) {
        Score score{.loops = written.loops,
                    .is_pal = analysis_.target.is_pal,
                    .frames_a_second = analysis_.target.frames_a_second};
        if (written.tempo) score.tempo = number(*written.tempo, "a tempo", Score::slowest_tempo, Score::fastest_tempo);
        for (const ast::Music::Passage& passage : written.passages) {
            const auto voice = static_cast<std::size_t>(number(passage.voice, "a voice", 0, voice_count - 1));
            const Instrument& instrument = instrument_named(passage.instrument);
            if (instrument.volumes.empty()) return std::nullopt;
            for (const ast::Music::Note& note : passage.notes) score.voices[voice].push_back({&note, &instrument});
        }
        return score;
    }

    const Instrument& instrument_named(const Word& name) {
        if (const auto found = instruments_.find(name.text); found != instruments_.end()) {
            analysis_.refer(found->second.symbol, name, Reference::Use::read);
            return found->second;
        }
        std::vector<std::string_view> known;
        for (const auto& [other, instrument] : instruments_) known.emplace_back(other);
        throw InputError::unknown_name(name.text, name.span, fmt::format("there is no instrument `{}`", name.text),
                                       did_you_mean(nearest_word(name.text, known)));
    }

    void import_song(const Word& name, bool loops, Tune& tune) const {
        const assets::Asset file = assets::Asset::read(name.text, name.span, analysis_.files.reader());
        const assets::TrackerSong song = assets::read_tracker_song(file);
        std::optional<Performance> performance = perform_song(song, loops);
        if (!performance) {
            file.fail(fmt::format("neither ends nor repeats within {} frames", Performance::longest),
                      "if it loops, give both channels' loops the same length");
        }
        tune.performance = std::move(*performance);
        tune.frames = static_cast<int>(tune.performance.first_pass);
        if (song.is_pal == (analysis_.target.frames_a_second == 50)) return;
        tune.remarks.emplace_back(song.is_pal ? "it was written for PAL, so it plays 20% faster here"
                                              : "it was written for NTSC, so it plays 17% slower here");
    }

    Analysis& analysis_;
    Catalogue catalogue_;
    std::map<std::string, Instrument> instruments_;
    std::map<std::string, Word> piece_names_;
    std::optional<Bank> bank_;
};

}  // namespace

Catalogue check_declarations(Analysis& analysis) { return DeclarationChecker(analysis).check(); }

}  // namespace woodgrain::compiler::sound
