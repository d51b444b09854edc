-- Follows the script of ../README.md.

local Keyon = require("keyon")

local keyon, firstFrame, hum, releaseTime
local loops = 0

local function copyNextBank()
  local file = assert(io.open(love.filesystem.getSource() .. "/bank.kob", "wb"))
  file:write((love.filesystem.read("next.kob")))
  file:close()
end

local function follow(event)
  firstFrame = firstFrame or event.frame
  if event.kind == "section" then
    print(("section %s %d"):format(event.name, event.frame - firstFrame))
  elseif event.kind == "loop" then
    loops = loops + 1
    if loops == 2 then
      keyon:enterSection("danger", "bar")
    elseif loops == 5 then
      copyNextBank()
    end
  elseif event.name == "reloaded" then
    print("reloaded")
    keyon:stopSong()
    hum = keyon:playSoundAt("hum", { x = 1, rolloff = "none" })
    releaseTime = love.timer.getTime() + 1
  end
end

--- Makes each call once, on an engine that is never heard.
local function checkCalls()
  local other = Keyon.open("bank.kob")
  assert(not other:pauseSong() and not other:getPosition() and other:isSilent())
  local isTaken, problem = pcall(other.playSong, other, "none")
  assert(not isTaken and problem:find("no song named `none`"))
  assert(not pcall(other.enterSection, other, "calm", "never") and not pcall(Keyon.open, "conf.lua"))
  assert(table.concat(other:getNames("sections", "main"), " ") == "calm danger" and other:getSongSeconds("main") == 1)

  other:addBank("next.kob")
  assert(other:playSong("main") and other:crossfadeTo("main", 1) and other:seekSong(0.5) and other:setTempoScale(2))
  assert(other:pauseSong() and other:resumeSong() and other:setLayer("lead", 0.5) and other:playStinger("main"))
  assert(other:setMusicVolume(1) and other:setSoundVolume(1) and other:duckMusic(6) and other:setMusicLowPass(500, 1))
  local state = other:saveMusic()
  assert(other:fadeOutSong(1) and other:stopSong() and not other:isSongPlaying() and other:restoreMusic(state))
  local position = other:getPosition()
  assert(position.section == "calm" and position.beatInBar == 2 and position.bpm == 480)

  other:setSoundRules("hum", { instances = 2 })
  local play = other:playSound("hum", { volume = 0.5, at = "section-end", restart = true })
  assert(other:isSoundPlaying(play) and other:adjustSound(play, { pan = 1 }) and not other:stopSound(play + 1))
  assert(other:setGroupVolume("default", 0.5) and other:pauseGroup("default") and other:resumeGroup("default"))
  other:setListener({ 0, 1, 0 }, { 0, 0, 0, 1 })
  other:setRoom({ corners = { { -5, -5, -5 }, { 5, 5, 5 } }, reflectivity = 0.5, reverb = 0.5 })
  assert(other:placeSound(play, { z = 2, occlusion = 0.5 }) and other:setSoundVelocity(play, 0, 0, 9))
  assert(other:setListenerVelocity(1, 0, 0) and other:setDopplerScale(2) and other:setHrtfLimit(4))
  assert(other:setSpeakerMode(true) and other:setLimiter(true) and other:setSoundMode("mix") and other:setVoiceLimit(8))
  assert(other:stopGroup("default") and other:stopAllSounds() and Keyon.version:match("^%d+%.%d+%.%d+$"))
  other:removeBank("next.kob")
  other:close()
end

function love.load()
  checkCalls()
  keyon = Keyon.open("bank.kob", { watch = true, buffers = 24 })
  keyon.onEvent = follow
  keyon:playSong("main")
end

function love.update()
  keyon:update()
  love.timer.sleep(0.01)
  if hum and love.timer.getTime() > releaseTime and not keyon:releaseSound(hum) then
    love.event.quit()
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
