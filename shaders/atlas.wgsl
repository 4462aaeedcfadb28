// The lightmap's pages, side by side.

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(quad_corner(index), 1.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(light_pages));
    let pages = textureNumLayers(light_pages);
    let columns = ceil(sqrt(f32(pages)));
    let sheet = vec2f(columns, ceil(f32(pages) / columns));
    let fit = 0.96 * view.size / (sheet * size);
    let at = (pixel.xy - 0.5 * view.size) / min(fit.x, fit.y) / size + 0.5 * sheet;
    let page = u32(floor(at.y) * columns + floor(at.x));
    if any(at < vec2f(0.0)) || any(at >= sheet) || page >= pages {
        return vec4f(0.0);
    }
    return vec4f(tone_map(light_layer(fract(at) * size, page)), 1.0);
}
