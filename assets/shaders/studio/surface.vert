#version 150

#include "studio/piece.glsl"
