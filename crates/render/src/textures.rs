//! The library's textures on the GPU. They are read and given mips on a thread of their own.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use hammerite_material::{Halving, Library, Picture, Texture, is_masked, is_sky, mask_levels, mip_chain};
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, TextureFormat, TextureUsages};

use crate::gpu::{Gpu, texture_descriptor};

/// Units of parallax for an artist's normal map, which does not say how deep it is.
const USUAL_DEPTH: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TextureId(u32);

/// One texture, as a draw call needs it.
pub(crate) struct Bound {
    pub group: wgpu::BindGroup,
    pub is_sky: bool,
    pub is_masked: bool,
    pub is_mapped: bool,
    pub is_glowing: bool,
}

struct Slot {
    name: String,
    /// The library's stamp when it was last asked for.
    stamp: u64,
    bound: Bound,
    /// A model's texture comes from the model, whatever the level's library is.
    own: Option<Library>,
}

struct Request {
    id: TextureId,
    stamp: u64,
    name: String,
    library: Library,
}

/// Colour, emission, normal and specular: each with the levels below it.
type Layers = [Option<(Arc<Picture>, Vec<Picture>)>; 4];

struct Prepared {
    id: TextureId,
    stamp: u64,
    texture: Arc<Texture>,
    layers: Layers,
}

pub(crate) struct Textures {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    library: Library,
    ids: FxHashMap<String, TextureId>,
    slots: Vec<Slot>,
    /// Stands for any picture that is absent, or not loaded yet.
    grey: wgpu::TextureView,
    requests: Sender<Request>,
    prepared: Receiver<Option<Prepared>>,
    awaited: usize,
}

impl Textures {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let ((requests, requested), (answers, prepared)) = (channel(), channel());
        std::thread::spawn(move || prepare_all(&requested, &answers));
        Self {
            gpu: gpu.clone(),
            layout: layout.clone(),
            library: Library::default(),
            ids: FxHashMap::default(),
            slots: Vec::new(),
            grey: upload(gpu, &Picture::filled(1, 1, [128, 128, 128, 255]), &[], TextureFormat::Rgba8UnormSrgb),
            requests,
            prepared,
            awaited: 0,
        }
    }

    /// Asks again for the textures that differ in `library`. The old ones are drawn meanwhile.
    pub fn use_library(&mut self, library: &Library) {
        if !library.is_same(&self.library) {
            self.library = library.clone();
            for index in 0..self.slots.len() {
                if self.slots[index].own.is_none() && self.slots[index].stamp != library.stamp(&self.slots[index].name)
                {
                    self.request(TextureId(index as u32));
                }
            }
        }
    }

    /// The texture with this name, which starts to load if it is new.
    pub fn id(&mut self, name: &str) -> TextureId {
        self.find_or_request(name, None)
    }

    /// The same for a texture of a model's own library.
    pub fn id_in(&mut self, library: &Library, name: &str) -> TextureId {
        self.find_or_request(name, Some(library))
    }

    fn find_or_request(&mut self, name: &str, own: Option<&Library>) -> TextureId {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let id = TextureId(self.slots.len() as u32);
        self.ids.insert(name.to_owned(), id);
        self.slots.push(Slot {
            name: name.to_owned(),
            stamp: 0,
            own: own.cloned(),
            bound: self.bind(name, None, &Layers::default()),
        });
        self.request(id);
        id
    }

    pub fn bound(&self, id: TextureId) -> &Bound {
        &self.slots[id.0 as usize].bound
    }

    pub fn is_loading(&self) -> bool {
        self.awaited > 0
    }

    /// Uploads the textures that are ready, or with `wait`, all that are on their way. Says how many.
    pub fn receive(&mut self, wait: bool) -> usize {
        let mut uploaded = 0;
        while self.awaited > 0 {
            let answer = if wait { self.prepared.recv().ok() } else { self.prepared.try_recv().ok() };
            let Some(answer) = answer else { break };
            self.awaited -= 1;
            if let Some(ready) = answer.filter(|ready| ready.stamp == self.slots[ready.id.0 as usize].stamp) {
                let index = ready.id.0 as usize;
                self.slots[index].bound = self.bind(&self.slots[index].name, Some(&ready.texture), &ready.layers);
                uploaded += 1;
            }
        }
        uploaded
    }

    fn request(&mut self, id: TextureId) {
        let slot = &mut self.slots[id.0 as usize];
        let library = slot.own.as_ref().unwrap_or(&self.library).clone();
        slot.stamp = library.stamp(&slot.name);
        let request = Request { id, stamp: slot.stamp, name: slot.name.clone(), library };
        self.awaited += usize::from(self.requests.send(request).is_ok());
    }

    fn bind(&self, name: &str, texture: Option<&Texture>, layers: &Layers) -> Bound {
        let views: [wgpu::TextureView; 4] = std::array::from_fn(|index| {
            let format = if index < 2 { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
            layers[index].as_ref().map_or_else(|| self.grey.clone(), |(top, mips)| upload(&self.gpu, top, mips, format))
        });
        // `Material` in `surface.wgsl`.
        let material = texture.map_or([1.0; 8], |texture| {
            let (size, mean) = (texture.colour.size().as_vec2(), texture.mean_albedo);
            let depth = texture.params.as_ref().map_or(USUAL_DEPTH, |params| params.depth);
            [size.x, size.y, depth, 0.0, mean.x, mean.y, mean.z, 0.0]
        });
        let material = self.gpu.buffer(&material, wgpu::BufferUsages::UNIFORM);
        let resources: Vec<_> =
            views.iter().map(BindingResource::TextureView).chain([material.as_entire_binding()]).collect();
        Bound {
            group: self.gpu.bind_group(&self.layout, &resources),
            is_sky: is_sky(name),
            is_masked: is_masked(name),
            is_glowing: layers[1].is_some(),
            is_mapped: layers[2].is_some(),
        }
    }
}

/// Answers every request once: with nothing, if a later one for the same texture is already waiting.
fn prepare_all(requested: &Receiver<Request>, answers: &Sender<Option<Prepared>>) {
    while let Ok(first) = requested.recv() {
        let waiting: Vec<Request> = std::iter::once(first).chain(requested.try_iter()).collect();
        let latest: FxHashMap<TextureId, usize> =
            waiting.iter().enumerate().map(|(at, request)| (request.id, at)).collect();
        for (at, request) in waiting.iter().enumerate() {
            // A decoder's panic must cost one texture, not the wait for all the others.
            let attempt = || std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| prepare(request))).ok();
            if answers.send((latest[&request.id] == at).then(attempt).flatten()).is_err() {
                return;
            }
        }
    }
}

fn prepare(request: &Request) -> Prepared {
    let texture = request.library.get(&request.name);
    let with_mips = |picture: Option<&Arc<Picture>>, halving| picture.map(|top| (top.clone(), mip_chain(top, halving)));
    let colour = if texture.is_masked() {
        let mut levels = mask_levels(&texture.colour);
        Some((Arc::new(levels.remove(0)), levels))
    } else {
        with_mips(Some(&texture.colour), Halving::Colour)
    };
    let layers = [
        colour,
        with_mips(texture.emission.as_ref(), Halving::Colour),
        with_mips(texture.maps.as_ref().map(|maps| &maps.normal), Halving::Normal),
        with_mips(texture.maps.as_ref().map(|maps| &maps.specular), Halving::Specular),
    ];
    Prepared { id: request.id, stamp: request.stamp, texture, layers }
}

/// Levels that are too large for the device are left out.
fn upload(gpu: &Gpu, top: &Picture, mips: &[Picture], format: TextureFormat) -> wgpu::TextureView {
    let most = gpu.device.limits().max_texture_dimension_2d;
    let levels: Vec<&Picture> =
        std::iter::once(top).chain(mips).filter(|level| level.size().max_element() <= most).collect();
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let single = texture_descriptor([levels[0].width, levels[0].height, 1], format, usage);
    let texture =
        gpu.device.create_texture(&wgpu::TextureDescriptor { mip_level_count: levels.len() as u32, ..single });
    for (level, picture) in (0..).zip(levels) {
        gpu.write_texels(&texture, level, [0; 3], picture.width, &picture.texels);
    }
    texture.create_view(&Default::default())
}
