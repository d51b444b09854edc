--- Plays Keyon banks in LÖVE 11. docs/love.md is its guide. MIT OR Apache-2.0.
-- A call with a wrong name or number raises an error. One for a play that is over, or with no song, returns false.

local ffi = require("ffi")

-- These are declared and explained in keyon.h.
ffi.cdef([[
typedef struct Keyon Keyon;
typedef int64_t KeyonPlay;
typedef struct { double beat; uint64_t frame; int32_t kind; const char *name; } KeyonEvent;
typedef struct {
    float position[3], rotation[4], blend, spread_degrees, pan, reverb, occlusion, directivity;
    int32_t rolloff;
    float min_metres, max_metres;
    const float *matrix;
} KeyonSource;
typedef struct { float corners[2][3], reflectivity, reverb; } KeyonRoom;
const char *keyon_version(void);
Keyon *keyon_open(const uint8_t *bank, size_t length, uint32_t sample_rate);
void keyon_close(Keyon *keyon);
const char *keyon_error(void);
void keyon_render_i16(Keyon *keyon, int16_t *interleaved_stereo, size_t frames);
int64_t keyon_frames_rendered(Keyon *keyon);
int32_t keyon_set_beat_events(Keyon *keyon, int32_t are_wanted);
int32_t keyon_is_silent(Keyon *keyon);
int32_t keyon_next_event(Keyon *keyon, KeyonEvent *event);
int32_t keyon_replace_bank(Keyon *keyon, const uint8_t *bank, size_t length);
int32_t keyon_add_bank(Keyon *keyon, const char *name, const uint8_t *bank, size_t length);
int32_t keyon_remove_bank(Keyon *keyon, const char *name);
const char *keyon_name(Keyon *keyon, int32_t kind, const char *song, uint32_t index);
int32_t keyon_set_music_volume(Keyon *keyon, float volume);
int32_t keyon_set_sound_volume(Keyon *keyon, float volume);
int32_t keyon_duck_music(Keyon *keyon, float decibels, float fade_seconds);
int32_t keyon_set_music_low_pass(Keyon *keyon, float hz, float fade_seconds);
int32_t keyon_set_limiter(Keyon *keyon, int32_t is_on);
int32_t keyon_set_group_volume(Keyon *keyon, const char *name, float volume, float fade_seconds);
int32_t keyon_pause_group(Keyon *keyon, const char *name);
int32_t keyon_resume_group(Keyon *keyon, const char *name);
int32_t keyon_stop_group(Keyon *keyon, const char *name);
int32_t keyon_play_song(Keyon *keyon, const char *name);
int32_t keyon_crossfade_to(Keyon *keyon, const char *name, float seconds);
int32_t keyon_stop_song(Keyon *keyon);
int32_t keyon_fade_out_song(Keyon *keyon, float seconds);
int32_t keyon_pause_song(Keyon *keyon);
int32_t keyon_resume_song(Keyon *keyon);
int32_t keyon_seek_song(Keyon *keyon, double seconds);
int32_t keyon_set_tempo_scale(Keyon *keyon, float scale);
int32_t keyon_enter_section(Keyon *keyon, const char *name, int32_t boundary);
int32_t keyon_set_layer(Keyon *keyon, const char *name, float volume, float fade_seconds);
int32_t keyon_is_song_playing(Keyon *keyon);
int32_t keyon_song_position(Keyon *keyon, double *seconds, double *beat);
int32_t keyon_song_seconds(Keyon *keyon, const char *name, double *seconds);
int32_t keyon_song_timing(Keyon *keyon, uint32_t *bar, double *beat_in_bar, double *bpm);
const char *keyon_song_name(Keyon *keyon);
const char *keyon_section_name(Keyon *keyon);
const char *keyon_save_music(Keyon *keyon);
int32_t keyon_restore_music(Keyon *keyon, const char *state, float fade_seconds);
int32_t keyon_play_stinger(Keyon *keyon, const char *name, int32_t boundary);
KeyonPlay keyon_play_sound(Keyon *keyon, const char *name);
KeyonPlay keyon_play_sound_with(Keyon *keyon, const char *name, float volume, float pan, float pitch, uint32_t flags);
int32_t keyon_adjust_sound(Keyon *keyon, KeyonPlay play, float volume, float pan, float pitch);
int32_t keyon_release_sound(Keyon *keyon, KeyonPlay play);
int32_t keyon_stop_sound(Keyon *keyon, KeyonPlay play);
int32_t keyon_stop_all_sounds(Keyon *keyon);
int32_t keyon_is_sound_playing(Keyon *keyon, KeyonPlay play);
int32_t keyon_set_sound_mode(Keyon *keyon, int32_t mode);
int32_t keyon_set_voice_limit(Keyon *keyon, uint32_t sounds);
int32_t keyon_set_sound_rules(Keyon *keyon, const char *name, uint32_t priority, uint32_t instances,
    float cooldown_seconds, float duck_decibels);
KeyonSource keyon_source(float x, float y, float z);
int32_t keyon_set_listener(Keyon *keyon, const float position[3], const float rotation[4]);
KeyonPlay keyon_play_sound_at(Keyon *keyon, const char *name, const KeyonSource *source, float volume, float pitch,
    uint32_t flags);
int32_t keyon_place_sound(Keyon *keyon, KeyonPlay play, const KeyonSource *source);
int32_t keyon_set_sound_velocity(Keyon *keyon, KeyonPlay play, float x, float y, float z);
int32_t keyon_set_listener_velocity(Keyon *keyon, float x, float y, float z);
int32_t keyon_set_doppler_scale(Keyon *keyon, float scale);
int32_t keyon_set_room(Keyon *keyon, const KeyonRoom *room);
int32_t keyon_set_hrtf_limit(Keyon *keyon, uint32_t sources);
int32_t keyon_set_speaker_mode(Keyon *keyon, int32_t has_speakers);
]])

local BOUNDARIES = { beat = 0, bar = 1, ["section-end"] = 2 }
local MODES = { mix = 0, priority = 1 }
local NAME_KINDS = { songs = 0, sounds = 1, sections = 2, layers = 3, groups = 4 }
local ROLLOFFS = { inverse = 0, ["inverse-square"] = 1, linear = 2, none = 3 }
local EVENT_KINDS = { [0] = "cue", "section", "end", "beat", "bar", "loop" }
local ERROR_NO_SONG = -5
local ERROR_STALE_PLAY = -6
local RESTART_FLAG = 1
local ON_BEAT_FLAG = 16
local BUFFER_FRAMES = 512
local SECONDS_BETWEEN_RELOADS = 0.25

--- Loads the library from beside this file, or else from beside the program, as a packed game needs.
---@param module string The name that this file was required by.
local function loadLibrary(module)
  local file = ({ Windows = "keyon_c.dll", OSX = "libkeyon_c.dylib" })[ffi.os] or "libkeyon_c.so"
  local beside = module:gsub("%.", "/"):gsub("[^/]*$", "", 1) .. file
  local isPacked = love.filesystem.isFused() or love.filesystem.getSource():match("%.love$")
  local folder = not isPacked and love.filesystem.getRealDirectory(beside)
  return ffi.load(folder and folder .. "/" .. beside or love.filesystem.getSourceBaseDirectory() .. "/" .. file)
end

local library = loadLibrary(...)

---@param pointer ffi.cdata*
---@return string?
local function text(pointer)
  return pointer ~= nil and ffi.string(pointer) or nil
end

--- Returns a call's result as a number, or false if there was no song or play for it. Raises any other error.
---@param result number|ffi.cdata*
---@return number|false
local function checked(result)
  local number = tonumber(result)
  if number == ERROR_NO_SONG or number == ERROR_STALE_PLAY then
    return false
  elseif number < 0 then
    error(text(library.keyon_error()), 3)
  end
  return number
end

---@param choices table<string, integer>
---@param choice string
---@return integer
local function choose(choices, choice)
  return choices[choice] or error(("`%s` is none of the choices"):format(tostring(choice)), 3)
end

---@param path string
---@return string
local function readFile(path)
  local bytes, problem = love.filesystem.read(path)
  return bytes or error(problem, 3)
end

---@alias Boundary "beat"|"bar"|"section-end"
---@alias PlayOptions { volume: number?, pan: number?, pitch: number?, restart: boolean?, at: Boundary? }
---@alias Event { kind: string, name: string, beat: number, frame: number }

---@class Position
---@field song string
---@field section string?
---@field seconds number
---@field beat number
---@field bar integer
---@field beatInBar number
---@field bpm number

---@param options PlayOptions
---@return integer
local function flagsOf(options)
  local boundaryFlag = options.at and ON_BEAT_FLAG * 2 ^ choose(BOUNDARIES, options.at) or 0
  return boundaryFlag + (options.restart and RESTART_FLAG or 0)
end

--- Makes a KeyonSource of a table with x, y and z, and any of that struct's other fields.
---@param settings table
local function sourceOf(settings)
  local source = library.keyon_source(settings.x or 0, settings.y or 0, settings.z or 0)
  for key, value in pairs(settings) do
    if key == "rolloff" then
      source.rolloff = choose(ROLLOFFS, value)
    elseif key ~= "x" and key ~= "y" and key ~= "z" then
      source[key] = value
    end
  end
  return source
end

---@class Keyon
---@field onEvent fun(event: Event)? Is called by `update` for each event, once it is heard.
---@field source love.Source What LÖVE plays it through.
local Keyon = { version = text(library.keyon_version()) }
Keyon.__index = Keyon

--- Opens a bank. With `watch`, each new version of a bank's file is taken up. More `buffers` outlast longer frames.
---@param path string
---@param options { rate: integer?, buffers: integer?, watch: boolean? }?
---@return Keyon
function Keyon.open(path, options)
  options = options or {}
  local rate = options.rate or 48000
  local bytes = readFile(path)
  local engine = library.keyon_open(bytes, #bytes, rate)
  if engine == nil then
    error(("%s: %s"):format(path, text(library.keyon_error())), 2)
  end
  library.keyon_set_beat_events(engine, 1)

  local bufferCount = options.buffers or 8
  return setmetatable({
    engine = engine,
    source = love.audio.newQueueableSource(rate, 16, 2, bufferCount),
    buffer = love.sound.newSoundData(BUFFER_FRAMES, rate, 16, 2),
    bufferCount = bufferCount,
    event = ffi.new("KeyonEvent"),
    unheardEvents = {},
    firstPath = path,
    files = { [path] = bytes },
    nextReload = options.watch and 0 or math.huge,
  }, Keyon)
end

--- Stops the sound and frees the engine, which the garbage collector does not.
function Keyon:close()
  if self.engine then
    self.source:stop()
    library.keyon_close(self.engine)
    self.engine = nil
  end
end

--- Call this in every love.update. It feeds LÖVE's audio, tells of events and reloads.
function Keyon:update()
  if not self.engine then
    return
  end
  if love.timer.getTime() >= self.nextReload then
    self.nextReload = love.timer.getTime() + SECONDS_BETWEEN_RELOADS
    self:reloadChangedFiles()
  end

  for _ = 1, self.source:getFreeBufferCount() do
    library.keyon_render_i16(self.engine, self.buffer:getFFIPointer(), BUFFER_FRAMES)
    self.source:queue(self.buffer)
  end
  self.source:play()
  self:tellHeardEvents()
end

---@private
function Keyon:tellHeardEvents()
  local raw = self.event
  local unheard = self.unheardEvents
  while library.keyon_next_event(self.engine, raw) == 1 do
    local event = { kind = EVENT_KINDS[raw.kind], name = text(raw.name), beat = raw.beat, frame = tonumber(raw.frame) }
    table.insert(unheard, event)
  end

  local queuedFrames = (self.bufferCount - self.source:getFreeBufferCount()) * BUFFER_FRAMES
  local heardFrames = self:getFramesRendered() - queuedFrames + self.source:tell("samples")
  while unheard[1] and unheard[1].frame <= heardFrames do
    local event = table.remove(unheard, 1)
    if self.onEvent then
      self.onEvent(event)
    end
  end
end

--- A bad version leaves the old one playing, and is printed once.
---@private
function Keyon:reloadChangedFiles()
  for path, known in pairs(self.files) do
    local bytes = love.filesystem.read(path)
    if bytes and bytes ~= known then
      self.files[path] = bytes
      local result = path == self.firstPath and library.keyon_replace_bank(self.engine, bytes, #bytes)
        or library.keyon_add_bank(self.engine, path, bytes, #bytes)
      if result < 0 then
        print(("%s: %s"):format(path, text(library.keyon_error())))
      end
    end
  end
end

---@param path string
function Keyon:addBank(path)
  local bytes = readFile(path)
  checked(library.keyon_add_bank(self.engine, path, bytes, #bytes))
  self.files[path] = bytes
end

---@param path string
function Keyon:removeBank(path)
  checked(library.keyon_remove_bank(self.engine, path))
  self.files[path] = nil
end

---@param kind "songs"|"sounds"|"sections"|"layers"|"groups"
---@param song string? The song whose sections or layers are wanted.
---@return string[]
function Keyon:getNames(kind, song)
  local names = {}
  repeat
    local name = text(library.keyon_name(self.engine, choose(NAME_KINDS, kind), song, #names))
    names[#names + 1] = name
  until not name
  return names
end

---@param name string
---@return boolean
function Keyon:playSong(name)
  return checked(library.keyon_play_song(self.engine, name)) == 0
end

---@param name string
---@param seconds number
---@return boolean
function Keyon:crossfadeTo(name, seconds)
  return checked(library.keyon_crossfade_to(self.engine, name, seconds)) == 0
end

---@return boolean
function Keyon:stopSong()
  return checked(library.keyon_stop_song(self.engine)) == 0
end

---@param seconds number
---@return boolean
function Keyon:fadeOutSong(seconds)
  return checked(library.keyon_fade_out_song(self.engine, seconds)) == 0
end

---@return boolean
function Keyon:pauseSong()
  return checked(library.keyon_pause_song(self.engine)) == 0
end

---@return boolean
function Keyon:resumeSong()
  return checked(library.keyon_resume_song(self.engine)) == 0
end

---@param seconds number
---@return boolean
function Keyon:seekSong(seconds)
  return checked(library.keyon_seek_song(self.engine, seconds)) == 0
end

---@param scale number
---@return boolean
function Keyon:setTempoScale(scale)
  return checked(library.keyon_set_tempo_scale(self.engine, scale)) == 0
end

---@param name string
---@param at Boundary?
---@return boolean
function Keyon:enterSection(name, at)
  return checked(library.keyon_enter_section(self.engine, name, choose(BOUNDARIES, at or "bar"))) == 0
end

---@param name string
---@param volume number
---@param fadeSeconds number?
---@return boolean
function Keyon:setLayer(name, volume, fadeSeconds)
  return checked(library.keyon_set_layer(self.engine, name, volume, fadeSeconds or 0)) == 0
end

---@param name string
---@param at Boundary?
---@return boolean
function Keyon:playStinger(name, at)
  return checked(library.keyon_play_stinger(self.engine, name, choose(BOUNDARIES, at or "bar"))) == 0
end

---@param state string
---@param fadeSeconds number?
---@return boolean
function Keyon:restoreMusic(state, fadeSeconds)
  return checked(library.keyon_restore_music(self.engine, state, fadeSeconds or 0)) == 0
end

---@return boolean
function Keyon:isSongPlaying()
  return checked(library.keyon_is_song_playing(self.engine)) == 1
end

---@param volume number
---@return boolean
function Keyon:setMusicVolume(volume)
  return checked(library.keyon_set_music_volume(self.engine, volume)) == 0
end

---@param volume number
---@return boolean
function Keyon:setSoundVolume(volume)
  return checked(library.keyon_set_sound_volume(self.engine, volume)) == 0
end

---@param decibels number
---@param fadeSeconds number?
---@return boolean
function Keyon:duckMusic(decibels, fadeSeconds)
  return checked(library.keyon_duck_music(self.engine, decibels, fadeSeconds or 0)) == 0
end

---@param hz number
---@param fadeSeconds number?
---@return boolean
function Keyon:setMusicLowPass(hz, fadeSeconds)
  return checked(library.keyon_set_music_low_pass(self.engine, hz, fadeSeconds or 0)) == 0
end

---@param isOn boolean
---@return boolean
function Keyon:setLimiter(isOn)
  return checked(library.keyon_set_limiter(self.engine, isOn and 1 or 0)) == 0
end

---@param name string
---@param volume number
---@param fadeSeconds number?
---@return boolean
function Keyon:setGroupVolume(name, volume, fadeSeconds)
  return checked(library.keyon_set_group_volume(self.engine, name, volume, fadeSeconds or 0)) == 0
end

---@param name string
---@return boolean
function Keyon:pauseGroup(name)
  return checked(library.keyon_pause_group(self.engine, name)) == 0
end

---@param name string
---@return boolean
function Keyon:resumeGroup(name)
  return checked(library.keyon_resume_group(self.engine, name)) == 0
end

---@param name string
---@return boolean
function Keyon:stopGroup(name)
  return checked(library.keyon_stop_group(self.engine, name)) == 0
end

---@return boolean
function Keyon:isSilent()
  return checked(library.keyon_is_silent(self.engine)) == 1
end

---@param play number
---@return boolean
function Keyon:releaseSound(play)
  return checked(library.keyon_release_sound(self.engine, play)) == 0
end

---@param play number
---@return boolean
function Keyon:stopSound(play)
  return checked(library.keyon_stop_sound(self.engine, play)) == 0
end

---@return boolean
function Keyon:stopAllSounds()
  return checked(library.keyon_stop_all_sounds(self.engine)) == 0
end

---@param play number
---@return boolean
function Keyon:isSoundPlaying(play)
  return checked(library.keyon_is_sound_playing(self.engine, play)) == 1
end

---@param mode "mix"|"priority"
---@return boolean
function Keyon:setSoundMode(mode)
  return checked(library.keyon_set_sound_mode(self.engine, choose(MODES, mode))) == 0
end

---@param sounds integer
---@return boolean
function Keyon:setVoiceLimit(sounds)
  return checked(library.keyon_set_voice_limit(self.engine, sounds)) == 0
end

---@param play number
---@param x number
---@param y number
---@param z number
---@return boolean
function Keyon:setSoundVelocity(play, x, y, z)
  return checked(library.keyon_set_sound_velocity(self.engine, play, x, y, z)) == 0
end

---@param x number
---@param y number
---@param z number
---@return boolean
function Keyon:setListenerVelocity(x, y, z)
  return checked(library.keyon_set_listener_velocity(self.engine, x, y, z)) == 0
end

---@param scale number
---@return boolean
function Keyon:setDopplerScale(scale)
  return checked(library.keyon_set_doppler_scale(self.engine, scale)) == 0
end

---@param sources integer
---@return boolean
function Keyon:setHrtfLimit(sources)
  return checked(library.keyon_set_hrtf_limit(self.engine, sources)) == 0
end

---@param hasSpeakers boolean
---@return boolean
function Keyon:setSpeakerMode(hasSpeakers)
  return checked(library.keyon_set_speaker_mode(self.engine, hasSpeakers and 1 or 0)) == 0
end

---@param name string
---@param options PlayOptions?
---@return number play
function Keyon:playSound(name, options)
  options = options or {}
  local volume, pan, pitch = options.volume or 1, options.pan or 0, options.pitch or 0
  return (checked(library.keyon_play_sound_with(self.engine, name, volume, pan, pitch, flagsOf(options))))
end

---@param play number
---@param options PlayOptions
---@return boolean
function Keyon:adjustSound(play, options)
  local volume, pan, pitch = options.volume or 1, options.pan or 0, options.pitch or 0
  return checked(library.keyon_adjust_sound(self.engine, play, volume, pan, pitch)) == 0
end

---@param name string
---@param rules { priority: integer?, instances: integer?, cooldown: number?, duck: number? }
function Keyon:setSoundRules(name, rules)
  local priority, instances = rules.priority or 50, rules.instances or 0
  checked(library.keyon_set_sound_rules(self.engine, name, priority, instances, rules.cooldown or 0, rules.duck or 0))
end

---@param name string
---@param source table Its x, y and z, in metres with +z ahead, and any other field of a KeyonSource.
---@param options PlayOptions?
---@return number play
function Keyon:playSoundAt(name, source, options)
  options = options or {}
  local volume, pitch = options.volume or 1, options.pitch or 0
  return (checked(library.keyon_play_sound_at(self.engine, name, sourceOf(source), volume, pitch, flagsOf(options))))
end

---@param play number
---@param source table
---@return boolean
function Keyon:placeSound(play, source)
  return checked(library.keyon_place_sound(self.engine, play, sourceOf(source))) == 0
end

---@param position number[] Its x, y and z.
---@param rotation number[]? A quaternion's x, y, z and w.
function Keyon:setListener(position, rotation)
  local quaternion = rotation and ffi.new("float[4]", rotation)
  checked(library.keyon_set_listener(self.engine, ffi.new("float[3]", position), quaternion))
end

---@param room { corners: number[][], reflectivity: number, reverb: number }? With none, the walls are taken away.
function Keyon:setRoom(room)
  checked(library.keyon_set_room(self.engine, room and ffi.new("KeyonRoom", room)))
end

---@return number
function Keyon:getFramesRendered()
  return (checked(library.keyon_frames_rendered(self.engine)))
end

---@return string
function Keyon:saveMusic()
  return text(library.keyon_save_music(self.engine))
end

--- Where the song has been rendered to, which is ahead of what is heard by the buffers. Nil with no song.
---@return Position?
function Keyon:getPosition()
  local numbers = ffi.new("double[4]")
  local bar = ffi.new("uint32_t[1]")
  if not checked(library.keyon_song_position(self.engine, numbers, numbers + 1)) then
    return nil
  end
  library.keyon_song_timing(self.engine, bar, numbers + 2, numbers + 3)
  return {
    song = text(library.keyon_song_name(self.engine)),
    section = text(library.keyon_section_name(self.engine)),
    seconds = numbers[0],
    beat = numbers[1],
    bar = bar[0],
    beatInBar = numbers[2],
    bpm = numbers[3],
  }
end

---@param name string
---@return number
function Keyon:getSongSeconds(name)
  local seconds = ffi.new("double[1]")
  checked(library.keyon_song_seconds(self.engine, name, seconds))
  return seconds[0]
end

return Keyon
