-- Space shoots from where the pointer is, 1 to 3 change the section, and P opens a pause menu.

local Keyon = require("keyon")

local SECTIONS = { ["1"] = "calm", ["2"] = "danger", ["3"] = "won" }

local keyon
local pulse = 0
local section = ""
local isPaused = false

function love.load()
  keyon = Keyon.open("bank.kob", { watch = true })
  keyon:playSong("invaders")
  keyon.onEvent = function(event)
    if event.kind == "beat" then
      pulse = 1
    elseif event.kind == "section" then
      section = event.name
    end
  end
end

---@param seconds number
function love.update(seconds)
  keyon:update()
  pulse = math.max(0, pulse - 3 * seconds)
end

---@param key string
function love.keypressed(key)
  if key == "space" and not isPaused then
    keyon:playSound("shot", { pan = 2 * love.mouse.getX() / love.graphics.getWidth() - 1 })
  elseif key == "p" then
    isPaused = not isPaused
    keyon:setMusicLowPass(isPaused and 400 or 20000, 0.3)
  elseif SECTIONS[key] then
    keyon:enterSection(SECTIONS[key], "bar")
  end
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  love.graphics.setColor(1, 0.75, 0.3, isPaused and 0.3 or 1)
  love.graphics.circle("fill", width / 2, height / 2, 60 + 30 * pulse)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print("Space shoots, 1 to 3 change the section, and P pauses.\nSection: " .. section, 20, 16)
end
