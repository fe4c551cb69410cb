#version 150

in vec4 p3d_Vertex;

out vec2 on_screen;

void main() {
    on_screen = p3d_Vertex.xz;
    gl_Position = vec4(on_screen, 0.0, 1.0);
}
